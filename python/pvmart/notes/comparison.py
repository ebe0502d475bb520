"""Compares every model by cross-validation, then scores the best of each kind on the test notes."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer

from pvmart.notes.dataset import BROAD_PREFIXES, DRUG_PREFIXES, PATTERN_PREFIX, Labelled
from pvmart.notes.metrics import auroc_and_error, measure
from pvmart.notes.regression import fit_regression, predict_from_words
from pvmart.notes.selection import STRATEGIES, select_features
from pvmart.notes.settings import CART, FOREST, REGRESSION, RULE, WITH_WORDS, WORDS, Settings
from pvmart.notes.stored import Classifier, predict
from pvmart.notes.trees import fit_cart, fit_forest
from pvmart.notes.words import WORD_PREFIX

# A model, and its feature-selection strategy if it has one.
Candidate = tuple[str, str | None]
# In order of preference, where cross-validation cannot tell them apart.
CANDIDATES: list[Candidate] = [
    (REGRESSION, None),
    *((model, strategy) for model in (CART, FOREST) for strategy in STRATEGIES),
    (RULE, None),
    (WITH_WORDS, None),
    (WORDS, None),
]
_INNER_FOLDS = 5
# A word that fewer patients' notes have could point to one of them.
_FEWEST_PATIENTS_OF_A_WORD = 5


def compare_models(table: pa.Table, settings: Settings) -> dict[str, Any]:
    """Takes the rows of `int_training_notes`, in a fixed order. Gives plain data."""
    notes, is_test = Labelled.from_table(table), table["is_test"].to_numpy()
    study = _Study(notes, _count_words(notes.texts), settings)
    training, test = np.flatnonzero(~is_test), np.flatnonzero(is_test)

    folds = notes.rows(training).folds(settings.n_folds, settings.seed)
    scores = np.zeros((len(CANDIDATES), len(training)))
    # scikit-learn grows trees outside Python's lock, so threads are enough.
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        held_out = [folds == fold for fold in np.unique(folds)]
        results = pool.map(lambda out: study.score(training[~out], training[out]), held_out)
        for out, result in zip(held_out, results, strict=True):
            scores[:, out] = result
    validation = study.measure(CANDIDATES, training, scores)

    ranked = sorted(validation, key=lambda row: -round(row["auroc"], 9))
    best = {row["model"]: row["strategy"] for row in reversed(ranked)}
    chosen = [candidate for candidate in CANDIDATES if candidate in best.items()]
    fitter = _Fitter(notes.rows(training), settings)
    classifiers = {m: fitter.fit(m, strategy) for m, strategy in chosen if m not in (RULE, WORDS)}
    tested = []
    if len(test):
        tested = study.measure(chosen, test, study.score(training, test, chosen, fitter))
    best_model = _best_model(chosen, scores, fitter.notes.labels)
    held_out_scores = scores[CANDIDATES.index((best_model, best[best_model]))]
    return {
        "best_model": best_model,
        "scores_of_bleeds": _scores_of_bleeds(fitter.notes, held_out_scores),
        "strategies": best,
        "cross_validation": validation,
        "test": tested,
        "classifiers": classifiers,
    }


def _scores_of_bleeds(notes: Labelled, scores: np.ndarray) -> list[float]:
    """Of the true bleeds that the rule finds, each patient's lowest score."""
    found = notes.labels & notes.meets_rule
    lowest = np.full(notes.patients.max() + 1, np.inf)
    np.minimum.at(lowest, notes.patients[found], scores[found])
    return np.sort(lowest[np.isfinite(lowest)]).tolist()


def _best_model(chosen: list[Candidate], scores: np.ndarray, labels: np.ndarray) -> str:
    """The first in order of preference within one standard error of the best AUROC.

    The best of twenty tries wins partly by luck, so a small lead is not believed (Breiman 1984).
    """
    results = {
        model: auroc_and_error(labels, scores[CANDIDATES.index((model, strategy))])
        for model, strategy in chosen
        if model != WORDS
    }
    best, error = max(results.values())
    return next(model for model, (auroc, _) in results.items() if auroc >= best - error)


def _count_words(texts: np.ndarray) -> sparse.csr_array:
    counts = HashingVectorizer(alternate_sign=False, norm=None).transform(texts)
    return sparse.csr_array(counts[:, np.union1d(counts.indices, [0])])


class _Fitter:
    """Fits any candidate on one training set. Selection sees no other notes."""

    def __init__(self, notes: Labelled, settings: Settings) -> None:
        self.notes, self.settings = notes, settings
        self.inner_folds = notes.folds(min(_INNER_FOLDS, settings.n_folds), settings.seed)
        self._fitted: dict[tuple[str, bytes], Classifier] = {}
        usable = _usable_features(notes)
        seeds = range(settings.seed, settings.seed + settings.n_seeds)
        masks = select_features(
            notes.matrix[:, usable].astype(bool).toarray(),
            notes.labels,
            notes.starting_with(DRUG_PREFIXES)[usable],
            [notes.folds(settings.n_folds, seed) for seed in seeds],
        )
        self.columns = {strategy: usable[mask] for strategy, mask in masks.items()}
        is_word = notes.starting_with(WORD_PREFIX)
        is_concept = ~is_word & (notes.matrix.sum(axis=0) > 0)
        by_patient = sparse.csr_array(
            (np.ones(len(notes.labels)), (notes.patients, np.arange(len(notes.labels))))
        )
        is_common = ((by_patient @ notes.matrix) > 0).sum(axis=0) >= _FEWEST_PATIENTS_OF_A_WORD
        self.columns[REGRESSION] = np.flatnonzero(is_concept)
        self.columns[WITH_WORDS] = np.flatnonzero(is_concept | (is_word & is_common))

    def fit(self, model: str, strategy: str | None) -> Classifier:
        columns = self.columns[strategy or model]
        # Strategies often agree, and then share one fit.
        key = model, columns.tobytes()
        if key not in self._fitted:
            self._fitted[key] = self._fit(model, columns)
        return self._fitted[key]

    def _fit(self, model: str, columns: np.ndarray) -> Classifier:
        notes, seed = self.notes, self.settings.seed
        if not len(columns):
            return _constant(notes.labels)
        if model == CART:
            return fit_cart(notes, columns, self.inner_folds, seed)
        if model == FOREST:
            return fit_forest(notes, columns, self.settings.n_trees, seed)
        return fit_regression(notes, columns, self.inner_folds)


def _constant(labels: np.ndarray) -> Classifier:
    leaf = {"feature": [-1], "absent": [-1], "present": [-1], "n_notes": [len(labels)]}
    return {"features": [], "trees": [leaf | {"probability": [float(labels.mean())]}]}


def _usable_features(notes: Labelled) -> np.ndarray:
    """The paper's features in these notes, less any that only repeats a class or a site.

    If all the anticoagulant in the training notes is warfarin, a model must learn the class.
    """
    by_feature, is_broad = notes.matrix.tocsc(), notes.starting_with(BROAD_PREFIXES)
    usable, broad_columns = [], set()
    for feature in np.flatnonzero(~notes.starting_with((PATTERN_PREFIX, WORD_PREFIX))):
        rows = by_feature.indices[by_feature.indptr[feature] : by_feature.indptr[feature + 1]]
        if len(rows) and (is_broad[feature] or rows.tobytes() not in broad_columns):
            usable.append(feature)
        if is_broad[feature]:
            broad_columns.add(rows.tobytes())
    return np.array(usable, dtype=int)


@dataclass(frozen=True)
class _Study:
    notes: Labelled
    word_counts: sparse.csr_array
    settings: Settings

    def score(
        self,
        training: np.ndarray,
        held_out: np.ndarray,
        candidates: list[Candidate] = CANDIDATES,
        fitter: _Fitter | None = None,
    ) -> np.ndarray:
        """Each candidate's probabilities for the held-out notes."""
        fitter = fitter or _Fitter(self.notes.rows(training), self.settings)
        positions = {name: position for position, name in enumerate(self.notes.features)}
        matrix, words = self.notes.matrix[held_out], self.word_counts

        def score_one(model: str, strategy: str | None) -> np.ndarray:
            if model == RULE:
                return self.notes.meets_rule[held_out]
            if model == WORDS:
                return predict_from_words(words[training], fitter.notes.labels, words[held_out])
            classifier = fitter.fit(model, strategy)
            columns = np.array([positions[name] for name in classifier["features"]], dtype=int)
            return predict(classifier, matrix[:, columns])

        return np.array([score_one(*candidate) for candidate in candidates], dtype=float)

    def measure(
        self, candidates: list[Candidate], rows: np.ndarray, scores: np.ndarray
    ) -> list[dict]:
        notes = self.notes.rows(rows)
        of = partial(measure, notes.labels, notes.mentions_bleeding, level=self.settings.level)
        return [
            {"model": model, "strategy": strategy, **of(probabilities)}
            for (model, strategy), probabilities in zip(candidates, scores, strict=True)
        ]
