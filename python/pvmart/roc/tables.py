"""Turns the rows of `int_roc_items` into summaries, curves and comparisons."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, groupby
from math import hypot
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pvmart.errors import InputError
from pvmart.roc.ranking import Ranking, mcclish, with_ties_restored
from pvmart.roc.uncertainty import (
    auc_limits,
    delong_se,
    hanley_mcneil_se,
    resample_partial_aucs,
    z_test,
)
from pvmart.stats.gamma import tails

_SCORE_PREFIX = "score_"
# What is judged: a drug's known effects, or a reference set. The other is None.
_Controls = tuple[str | None, str | None]


def _schema(texts: str, counts: str, numbers: str, tallies: str = "") -> pa.Schema:
    kinds = [(texts, pa.string()), (counts, pa.int64()), (numbers, pa.float64())]
    kinds += [("reference_set", pa.string()), (tallies, pa.int64())]
    return pa.schema([(name, kind) for names, kind in kinds for name in names.split()])


_SUMMARY = _schema(
    "dataset drug method",
    "n_positives n_negatives",
    "auc auc_lower auc_upper auc_se partial_auc partial_auc_lower partial_auc_upper "
    "standardised_partial_auc",
    "n_positives_seen n_negatives_seen n_left_out",
)
_CURVES = _schema(
    "dataset drug method", "point", "threshold false_positive_rate true_positive_rate"
)
_COMPARISONS = _schema(
    "drug dataset_a method_a dataset_b method_b measure test",
    "",
    "value_a value_b difference z p_value",
)


@dataclass(frozen=True)
class Settings:
    confidence_level: float
    fpr_limit: float
    n_resamples: int
    seed: int

    def __post_init__(self) -> None:
        if not 0 < self.fpr_limit <= 1:
            raise InputError("The var roc_fpr_limit must be above 0 and at most 1.")
        if not isinstance(self.n_resamples, int) or not 100 <= self.n_resamples <= 100_000:
            raise InputError("The var roc_resamples must be a whole number from 100 to 100000.")
        if not isinstance(self.seed, int) or self.seed < 0:
            raise InputError("The var roc_seed must be a whole number, 0 or more.")


@dataclass(frozen=True)
class _Result:
    """One method on one dataset, for one drug's known effects or for the reference pairs."""

    dataset: str
    method: str
    ranking: Ranking
    partial_auc: float
    resampled: np.ndarray
    tallies: list[int]


def summarise(items: pa.Table, settings: Settings) -> pa.Table:
    rows = []
    for (drug, reference_set), results in _results(items, settings):
        for each in results:
            auc, se = each.ranking.auc, delong_se(each.ranking)
            rows.append(
                [
                    *(each.dataset, drug, each.method),
                    *(each.ranking.n_positives, each.ranking.n_negatives),
                    *(auc, *auc_limits(each.ranking, settings.confidence_level), se),
                    each.partial_auc,
                    *np.quantile(each.resampled, tails(settings.confidence_level)),
                    mcclish(each.partial_auc, settings.fpr_limit),
                    *(reference_set, *each.tallies),
                ]
            )
    return _table(rows, _SUMMARY)


def trace_curves(items: pa.Table) -> pa.Table:
    rows = [
        [dataset, drug, method, number, limit if np.isfinite(limit) else None, fpr, tpr, set_name]
        for (drug, set_name), dataset, rankings, _ in _rankings(items)
        for method, ranking in rankings.items()
        for number, (limit, fpr, tpr) in enumerate(zip(*ranking.curve(), strict=True))
    ]
    return _table(rows, _CURVES)


def compare(items: pa.Table, settings: Settings) -> pa.Table:
    """Test each two methods in a dataset, and each method between two datasets."""
    rows = []
    for (drug, reference_set), results in _results(items, settings):
        for a, b in combinations(results, 2):
            if a.dataset == b.dataset:
                test, se = "delong", delong_se(a.ranking, b.ranking)
                partial_se = np.std(a.resampled - b.resampled, ddof=1)
            elif a.method == b.method:
                test = "hanley-mcneil"
                se = hypot(hanley_mcneil_se(a.ranking), hanley_mcneil_se(b.ranking))
                partial_se = hypot(np.std(a.resampled, ddof=1), np.std(b.resampled, ddof=1))
            else:
                continue
            sides = [drug, a.dataset, a.method, b.dataset, b.method]
            whole = _tested(a.ranking.auc, b.ranking.auc, se)
            rows.append([*sides, "auc", test, *whole, reference_set])
            partial = _tested(a.partial_auc, b.partial_auc, partial_se)
            rows.append([*sides, "partial_auc", "bootstrap", *partial, reference_set])
    return _table(rows, _COMPARISONS)


def _tested(a: float, b: float, standard_error: float) -> list[float]:
    return [a, b, a - b, *z_test(a - b, standard_error)]


def _results(items: pa.Table, settings: Settings) -> Iterator[tuple[_Controls, list[_Result]]]:
    limit = settings.fpr_limit
    for controls, datasets in groupby(_rankings(items), key=lambda each: each[0]):
        results = []
        for _, dataset, rankings, tallies in datasets:
            # Its own stream, so that adding a drug or a dataset changes no other's interval.
            stream = zlib.crc32(f"{dataset}/{controls[1] or controls[0]}".encode())
            rng = np.random.default_rng([settings.seed, stream])
            draws = resample_partial_aucs([*rankings.values()], limit, settings.n_resamples, rng)
            results += [
                _Result(dataset, method, ranking, ranking.partial_auc(limit), resampled, tallies)
                for (method, ranking), resampled in zip(rankings.items(), draws, strict=True)
            ]
        yield controls, results


def _rankings(items: pa.Table) -> Iterator[tuple[_Controls, str, dict[str, Ranking], list[int]]]:
    """Each method's ranking, by controls and dataset, with the counts seen and left out."""
    keys = ["drug", "reference_set", "dataset"]
    items = items.sort_by([(name, "ascending") for name in (*keys, "item")])
    sizes = items.group_by(keys, use_threads=False).aggregate([([], "count_all")])
    first = 0
    for size in sizes.sort_by([(name, "ascending") for name in keys]).to_pylist():
        part = items.slice(first, size["count_all"])
        first += len(part)
        kept = part.filter(pc.invert(part["is_left_out"]))
        is_positive, is_seen = (np.array(kept[name], bool) for name in ("is_positive", "is_seen"))
        if is_positive.all() or not is_positive.any():
            continue
        weights = kept["n_items"].to_numpy()[~is_positive]
        rankings = {}
        for name in items.column_names:
            # A method that does not apply has NULL scores.
            if name.startswith(_SCORE_PREFIX) and not kept[name].null_count:
                scores = with_ties_restored(kept[name].to_numpy())
                ranking = Ranking(scores[is_positive], scores[~is_positive], weights)
                rankings[name.removeprefix(_SCORE_PREFIX)] = ranking
        seen = [int(is_seen[side].sum()) for side in (is_positive, ~is_positive)]
        controls = size["drug"], size["reference_set"]
        yield controls, size["dataset"], rankings, [*seen, len(part) - len(kept)]


def _table(rows: list[list[Any]], schema: pa.Schema) -> pa.Table:
    columns = [
        pa.array([row[position] for row in rows], field.type, from_pandas=True)
        for position, field in enumerate(schema)
    ]
    return pa.table(columns, schema=schema)
