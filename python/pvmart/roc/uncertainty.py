"""Standard errors and tests for areas under ROC curves. What cannot be estimated is NaN."""

from collections.abc import Sequence
from math import nan, sqrt

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtr, ndtri

from pvmart.roc.ranking import Ranking, area_of_each
from pvmart.stats.gamma import tails

_CELLS_PER_BLOCK = 2_000_000
_NO_ERROR = 1e-12


def has_variance(ranking: Ranking) -> bool:
    return min(ranking.n_positives, ranking.n_negatives) > 1


def delong_se(ranking: Ranking, other: Ranking | None = None) -> float:
    """Of an AUC, or of its difference from `other` on the same items (DeLong et al. 1988)."""
    if not has_variance(ranking):
        return nan
    positives, negatives = ranking.placements
    if other:
        positives, negatives = positives - other.placements[0], negatives - other.placements[1]
    spread = np.cov(negatives, fweights=ranking.weights)
    return sqrt(positives.var(ddof=1) / ranking.n_positives + spread / ranking.n_negatives)


def hanley_mcneil_se(ranking: Ranking, auc: float | None = None) -> float:
    """Of its AUC or another, from the numbers of items alone (Hanley and McNeil 1982)."""
    if not has_variance(ranking):
        return nan
    auc = ranking.auc if auc is None else auc
    m, n = ranking.n_positives, ranking.n_negatives
    q1, q2 = auc / (2 - auc), 2 * auc**2 / (1 + auc)
    variance = auc * (1 - auc) + (m - 1) * (q1 - auc**2) + (n - 1) * (q2 - auc**2)
    return sqrt(max(variance, 0) / (m * n))


def auc_limits(ranking: Ranking, level: float) -> tuple[float, float]:
    """DeLong's interval. Where that has no width, as at an AUC of 1, a score interval."""
    auc, error, z = float(ranking.auc), delong_se(ranking), float(ndtri(tails(level)[1]))
    if np.isnan(error):
        return nan, nan
    if error > _NO_ERROR:
        return max(auc - z * error, 0), min(auc + z * error, 1)

    def limit(end: float) -> float:
        """The true area, between the AUC and `end`, from which the AUC is z errors away."""
        if abs(end - auc) < _NO_ERROR:
            return end
        start = auc + (end - auc) * _NO_ERROR
        return brentq(
            lambda true: abs(auc - true) - z * hanley_mcneil_se(ranking, true), start, end
        )

    return limit(0), limit(1)


def z_test(difference: float, standard_error: float) -> tuple[float, float]:
    """The z score and its two-sided p-value."""
    if abs(difference) < 1e-14 and not np.isnan(standard_error):
        return 0, 1
    if not standard_error > 1e-14:
        return nan, nan
    z = difference / standard_error
    return z, float(2 * ndtr(-abs(z)))


def resample_partial_aucs(
    rankings: Sequence[Ranking], limit: float, n_resamples: int, rng: np.random.Generator
) -> np.ndarray:
    """A stratified bootstrap, as methods by resamples. The rankings must be of the same items."""
    first = rankings[0]
    if not has_variance(first):
        return np.full((len(rankings), n_resamples), nan)
    m, n = first.n_positives, first.n_negatives
    places, sizes = _distinct_places(rankings, limit)
    per_block = max(1, _CELLS_PER_BLOCK // (len(sizes) + 2 * m))
    blocks = []
    for start in range(0, n_resamples, per_block):
        size = min(per_block, n_resamples - start)
        positives = rng.multinomial(m, np.full(m, 1 / m), size)
        negatives = rng.multinomial(n, sizes / n, size)
        blocks.append(
            [
                (_areas(ranking, place, negatives, limit) * positives).mean(axis=1)
                for ranking, place in zip(rankings, places, strict=True)
            ]
        )
    return np.concatenate(blocks, axis=1)


def _place(ranking: Ranking, scores: np.ndarray) -> np.ndarray:
    """A score's place among the positives' scores, from the top: even between them, odd on one."""
    levels = np.unique(-ranking.positives)
    return np.searchsorted(levels, -scores, "left") + np.searchsorted(levels, -scores, "right")


def _distinct_places(rankings: Sequence[Ranking], limit: float) -> tuple[np.ndarray, np.ndarray]:
    """Pool the negatives that no method tells apart, so that thousands become dozens."""
    n = rankings[0].n_negatives
    # No resample brings a negative from beyond this false positive rate to within the limit.
    reach = limit + 8 * sqrt(limit / n) + 64 / n
    places = np.stack(
        [
            np.where(
                ranking.negatives_outranking(ranking.negatives)[0] < reach,
                _place(ranking, ranking.negatives),
                2 * ranking.n_positives,
            )
            for ranking in rankings
        ]
    )
    order = np.lexsort(places)
    places = places[:, order]
    firsts = np.flatnonzero(np.r_[True, np.diff(places).any(axis=0)])
    return places[:, firsts], np.add.reduceat(rankings[0].weights[order], firsts)


def _areas(ranking: Ranking, places: np.ndarray, drawn: np.ndarray, limit: float) -> np.ndarray:
    """Each positive's area in each resample, given how often each pool of negatives was drawn."""
    order = np.argsort(places, kind="stable")
    reached = np.pad(np.cumsum(drawn[:, order], axis=1), ((0, 0), (1, 0)))
    own = _place(ranking, ranking.positives)
    above = reached[:, np.searchsorted(places[order], own, "left")]
    tied = reached[:, np.searchsorted(places[order], own, "right")] - above
    return area_of_each(above / ranking.n_negatives, tied / ranking.n_negatives, limit)
