"""The measures of the paper's Tables 2 and 3, with confidence intervals."""

import numpy as np
import pyarrow as pa
from scipy.stats import binomtest

from pvmart.roc.ranking import Ranking
from pvmart.roc.uncertainty import auc_limits, delong_se

THRESHOLD = 0.5
_WITH_INTERVALS = (
    "auroc",
    "auroc_among_bleeding",
    "sensitivity",
    "specificity",
    "ppv",
    "f_measure",
)
_SUFFIXES = ("", "_lower", "_upper")
MEASURES = [
    *((name, pa.int64()) for name in ("n_notes", "n_positive", "n_bleeding_notes")),
    *((name + suffix, pa.float64()) for name in _WITH_INTERVALS for suffix in _SUFFIXES),
    ("brier_score", pa.float64()),
]
Interval = tuple[float | None, float | None, float | None]


def measure(
    labels: np.ndarray, mentions_bleeding: np.ndarray, probabilities: np.ndarray, level: float
) -> dict[str, float | None]:
    flagged = probabilities >= THRESHOLD
    hits = labels & flagged
    # F is 2J / (1 + J) for the proportion J below, so J's interval gives F's.
    f_measure, lower, upper = (
        j and 2 * j / (1 + j) for j in _proportion(hits, labels | flagged, level)
    )
    intervals = [
        _auroc(labels, probabilities, level),
        _auroc(labels[mentions_bleeding], probabilities[mentions_bleeding], level),
        _proportion(hits, labels, level),
        _proportion(~labels & ~flagged, ~labels, level),
        _proportion(hits, flagged, level),
        (f_measure, lower, upper),
    ]
    values = [
        *(len(labels), int(labels.sum()), int(mentions_bleeding.sum())),
        *(value for interval in intervals for value in interval),
        float(np.mean((probabilities - labels) ** 2)),
    ]
    return {name: value for (name, _), value in zip(MEASURES, values, strict=True)}


def _proportion(hits: np.ndarray, trials: np.ndarray, level: float) -> Interval:
    if not trials.any():
        return None, None, None
    test = binomtest(int(hits.sum()), int(trials.sum()))
    low, high = test.proportion_ci(level, method="wilson")
    return float(test.statistic), float(low), float(high)


def auroc_and_error(labels: np.ndarray, scores: np.ndarray) -> tuple[float, float]:
    ranking = _ranking(labels, scores)
    return float(ranking.auc), delong_se(ranking)


def _ranking(labels: np.ndarray, scores: np.ndarray) -> Ranking:
    negatives = np.sort(scores[~labels])
    return Ranking(scores[labels], negatives, np.ones(len(negatives), dtype=int))


def _auroc(labels: np.ndarray, scores: np.ndarray, level: float) -> Interval:
    if labels.all() or not labels.any():
        return None, None, None
    ranking = _ranking(labels, scores)
    lower, upper = (None if np.isnan(end) else end for end in auc_limits(ranking, level))
    return float(ranking.auc), lower, upper
