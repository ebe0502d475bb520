"""The paper's ten feature-selection strategies, on a matrix of presence and absence.

Information gain and CFS (Hall 1999) give the same answers as WEKA 3.6 with its defaults.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import xlogy

# Each strategy's method, how its seeds are combined, and its share of folds or number of features.
_VOTED = {
    "CFS-Union-1": ("cfs", np.any, 0.1),
    "CFS-Union-2": ("cfs", np.any, 0.3),
    "CFS-Union-3": ("cfs", np.any, 0.6),
    "CFS-Intersection-1": ("cfs", np.all, 0.1),
    "CFS-Intersection-2": ("cfs", np.all, 0.3),
    "IG-Union-1": ("gain", np.any, 300),
    "IG-Union-2": ("gain", np.any, 1000),
    "IG-Intersection-1": ("gain", np.all, 300),
}
STRATEGIES = ("all features", "drugs only", *_VOTED)
# WEKA's best-first search gives up after this many steps without a gain of this much.
_PATIENCE, _LEAST_GAIN = 5, 1e-5
_NO_CORRELATION = 1e-6


def pack(present: np.ndarray) -> np.ndarray:
    """Pack notes, along the first axis, 64 to a word: counting pairs becomes `and` and popcount."""
    padding = [(0, -len(present) % 64)] + [(0, 0)] * (present.ndim - 1)
    packed = np.packbits(np.pad(present, padding), axis=0)
    return np.ascontiguousarray(np.ascontiguousarray(packed.T).view(np.uint64).T)


class Associations:
    """How features go with the label and with each other, in some of the notes."""

    def __init__(self, features: np.ndarray, labels: np.ndarray, included: np.ndarray) -> None:
        """`features` is packed; the others have one value for each note."""
        self.bits = features & pack(included)[:, None]
        self.n = int(included.sum())
        counts = np.arange(self.n + 1)
        self._terms = -xlogy(counts / self.n, counts / self.n) / np.log(2)
        self.counts = np.bitwise_count(self.bits).sum(axis=0, dtype=np.int64)
        self.entropies = self._terms[self.counts] + self._terms[self.n - self.counts]
        self.gains, self.relevance = self._against(pack(labels & included))

    def redundancy(self, feature: int) -> np.ndarray:
        uncertainty = self._against(self.bits[:, feature])[1]
        # WEKA takes two features with no correlation at all to be wholly redundant.
        return np.where(uncertainty < _NO_CORRELATION, 1, uncertainty)

    def _against(self, other: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each feature's mutual information and symmetrical uncertainty with another column."""
        words = np.flatnonzero(other)
        both = np.bitwise_count(self.bits[words] & other[words, None]).sum(axis=0, dtype=np.int32)
        count, terms = int(np.bitwise_count(other).sum()), self._terms
        only = self.counts - both
        joint = terms[both] + terms[only] + terms[count - both] + terms[self.n - count - only]
        total = self.entropies + terms[count] + terms[self.n - count]
        information = np.maximum(total - joint, 0)
        # WEKA keeps correlations in single precision, which also makes equal ones tie exactly.
        uncertainty = (2 * information / np.maximum(total, 1e-12)).astype(np.float32)
        return information, uncertainty.astype(np.float64)


def select_by_cfs(associations: Associations) -> list[int]:
    """The subset of most merit by best-first search, then any locally predictive features."""
    redundancy = cache(associations.redundancy)
    relevance = np.where(associations.relevance < _NO_CORRELATION, 0, associations.relevance)
    best: tuple[int, ...] = ()
    best_merit, n_stale = 0.0, 0
    # Each subset still to expand: its merit, members, sum of relevance, squared denominator, and
    # each feature's sum of redundancy with all but the last member.
    queue = [(0.0, best, 0.0, 0.0, np.zeros(len(relevance)))]
    while queue and n_stale < _PATIENCE:
        _, members, numerator, denominator, overlaps = queue.pop(0)
        overlaps = overlaps + redundancy(members[-1]) if members else overlaps
        numerators, denominators = numerator + relevance, denominator + 1 + 2 * overlaps
        merits = numerators / np.sqrt(denominators)
        merits[list(members)] = -1

        n_stale += 1
        is_record = merits == np.maximum.accumulate(merits)
        for feature in np.flatnonzero(is_record & (merits > best_merit)).tolist():
            if merits[feature] - best_merit > _LEAST_GAIN:
                best, best_merit, n_stale = (*members, feature), merits[feature], 0
        cut = np.partition(merits, -min(_PATIENCE, len(merits)))[-min(_PATIENCE, len(merits))]
        leaders = np.flatnonzero(merits >= max(cut, 0))
        queue += [
            (merits[f], (*members, f), numerators[f], denominators[f], overlaps)
            for f in leaders[np.argsort(-merits[leaders], kind="stable")[:_PATIENCE]].tolist()
        ]
        queue = sorted(queue, key=lambda subset: -subset[0])[:_PATIENCE]

    # A feature joins if it goes with the label at least as well as with any that is chosen.
    chosen, is_open = list(best), associations.counts > 0
    for feature in chosen:
        is_open &= redundancy(feature) <= relevance
    is_open[chosen] = False
    while is_open.any():
        chosen.append(int(np.argmax(np.where(is_open, relevance, -1))))
        is_open &= redundancy(chosen[-1]) <= relevance
        is_open[chosen[-1]] = False
    return sorted(chosen)


def select_features(
    present: np.ndarray, labels: np.ndarray, is_drug: np.ndarray, foldings: Sequence[np.ndarray]
) -> dict[str, np.ndarray]:
    """A mask of features for each strategy. `foldings` gives each note's fold, for each seed."""
    packed = pack(present)
    votes, gains = np.zeros((2, len(foldings), present.shape[1]))
    for seed, folds in enumerate(foldings):
        for fold in np.unique(folds):
            associations = Associations(packed, labels, folds != fold)
            votes[seed, select_by_cfs(associations)] += 1
            gains[seed] += associations.gains
        votes[seed] /= len(np.unique(folds))
    ranks = np.argsort(np.argsort(-gains.round(12), axis=1, kind="stable"), axis=1)
    return {"all features": np.ones_like(is_drug), "drugs only": is_drug} | {
        name: is_drug | combine(votes >= cut if method == "cfs" else ranks < cut, axis=0)
        for name, (method, combine, cut) in _VOTED.items()
    }
