"""A calibrated ridge logistic regression, and the bag-of-words baseline."""

from itertools import product

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression

from pvmart.notes.dataset import BROAD_PREFIXES, PATTERN_PREFIX, Labelled
from pvmart.notes.stored import Classifier

# The inverse of the penalty, and the scale of single concepts beside classes and patterns. With
# few labels, thousands of rare concepts must be shrunk far more than a few dozen summaries.
_STRENGTHS = (0.3, 1, 4)
_CONCEPT_SCALES = (0.1, 0.3, 1)
_WORD_STRENGTH = 10


def fit_regression(notes: Labelled, columns: np.ndarray, folds: np.ndarray) -> Classifier:
    """Choose the penalties by held-out log loss, and calibrate on the same held-out scores."""
    labels, trials = notes.labels, []
    for strength, concept_scale in product(_STRENGTHS, _CONCEPT_SCALES):
        design = _design(notes, columns, concept_scale)
        matrix = sparse.csr_array(notes.matrix[:, columns] @ design)
        scores = np.zeros(len(labels))
        for fold in np.unique(folds):
            weights, intercept = _fit(matrix[folds != fold], labels[folds != fold], strength)
            scores[folds == fold] = matrix[folds == fold] @ weights + intercept
        loss = np.logaddexp(0, np.where(labels, -scores, scores)).mean()
        trials.append((loss, strength, design, matrix, scores))

    _, strength, design, matrix, scores = min(trials, key=lambda trial: trial[0])
    weights, intercept = _fit(matrix, labels, strength)
    slope, shift = _calibrate(scores, labels)
    return {
        "features": notes.features[columns].tolist(),
        "weights": (slope * (design @ weights)).tolist(),
        "intercept": slope * intercept + shift,
    }


def _design(notes: Labelled, columns: np.ndarray, concept_scale: float) -> sparse.csr_array:
    """Maps features to the regression's inputs: each one scaled, and then the count of patterns.

    Every pattern is a sign of the same thing. With their count as an input, the penalty draws their
    weights toward a shared value instead of toward zero, which a few labels can estimate.
    """
    is_pattern = notes.starting_with(PATTERN_PREFIX)[columns]
    scales = np.where(is_pattern | notes.starting_with(BROAD_PREFIXES)[columns], 1.0, concept_scale)
    count = sparse.csr_array(is_pattern[:, None].astype(float))
    return sparse.hstack([sparse.diags_array(scales), count], format="csr")


def predict_from_words(
    training: sparse.csr_array, labels: np.ndarray, held_out: sparse.csr_array
) -> np.ndarray:
    """The baseline: logistic regression on TF-IDF, given counts of words."""
    weighting = TfidfTransformer(sublinear_tf=True).fit(training)
    model = LogisticRegression(
        C=_WORD_STRENGTH, solver="liblinear", class_weight="balanced", random_state=0
    )
    model.fit(weighting.transform(training), labels)
    return model.predict_proba(weighting.transform(held_out))[:, 1]


def _fit(matrix: sparse.csr_array, labels: np.ndarray, strength: float) -> tuple[np.ndarray, float]:
    # liblinear penalises the intercept too, unless its column is made large.
    model = LogisticRegression(C=strength, solver="liblinear", intercept_scaling=10, random_state=0)
    model.fit(matrix, labels)
    return model.coef_[0], float(model.intercept_[0])


def _calibrate(scores: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
    """Platt (1999) scaling, whose softened labels keep the slope finite on separable scores."""
    n_positive, n_negative = labels.sum(), (~labels).sum()
    targets = np.where(labels, (n_positive + 1) / (n_positive + 2), 1 / (n_negative + 2))
    model = LogisticRegression(C=1e6).fit(
        np.tile(scores, 2)[:, None],
        np.repeat([True, False], len(scores)),
        sample_weight=np.concatenate([targets, 1 - targets]),
    )
    slope, shift = float(model.coef_[0, 0]), float(model.intercept_[0])
    # With nothing to learn, held-out scores lean the wrong way, which must not reverse the model.
    return (slope, shift) if slope > 0 else (1, 0)
