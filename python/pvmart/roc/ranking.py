"""ROC curves and areas. A higher score always means positive, and ties count half."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np


@dataclass(frozen=True)
class Ranking:
    """One method's scores. Each negative stands for `weights` items, as unseen events all tie."""

    positives: np.ndarray
    negatives: np.ndarray
    weights: np.ndarray

    @property
    def n_positives(self) -> int:
        return len(self.positives)

    @property
    def n_negatives(self) -> int:
        return int(self.weights.sum())

    def negatives_outranking(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The shares of the negatives that score above each score, and that tie with it."""
        return _above_and_tied(scores, self.negatives, self.weights)

    @cached_property
    def placements(self) -> tuple[np.ndarray, np.ndarray]:
        """The share of negatives below each positive, and of positives above each negative."""
        above, tied = self.negatives_outranking(self.positives)
        over, level = _above_and_tied(self.negatives, self.positives, np.ones(self.n_positives))
        return 1 - above - tied / 2, over + level / 2

    @property
    def auc(self) -> float:
        return float(self.placements[0].mean())

    def partial_auc(self, limit: float) -> float:
        """The raw area up to a false positive rate, interpolated there."""
        return float(area_of_each(*self.negatives_outranking(self.positives), limit).mean())

    def curve(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Threshold, false and true positive rate at each corner, from (0, 0) to (1, 1)."""
        levels = np.unique(np.concatenate([self.positives, self.negatives]))[::-1]
        fpr = np.add(*self.negatives_outranking(levels))
        tpr = np.add(*_above_and_tied(levels, self.positives, np.ones(self.n_positives)))
        levels, fpr, tpr = np.r_[np.inf, levels], np.r_[0, fpr], np.r_[0, tpr]
        rises = np.isin(levels, self.positives)
        keep = rises | np.r_[rises[1:], True]
        keep[0] = True
        return levels[keep], np.minimum(fpr[keep], 1), np.minimum(tpr[keep], 1)


def with_ties_restored(scores: np.ndarray) -> np.ndarray:
    """Scores that differ only by floating-point rounding, made equal to the lowest of them."""
    levels, index = np.unique(scores, return_inverse=True)
    is_new = np.r_[True, ~np.isclose(levels[:-1], levels[1:], rtol=1e-12, atol=1e-14)]
    return levels[is_new][np.cumsum(is_new) - 1][index]


def area_of_each(above: np.ndarray, tied: np.ndarray, limit: float) -> np.ndarray:
    """Each positive's part of the curve is a ramp across its tied negatives, then a flat top."""
    ramp = np.clip(limit - above, 0, tied)
    triangle = np.divide(ramp**2, 2 * tied, out=np.zeros_like(ramp), where=tied > 0)
    return triangle + np.maximum(limit - above - tied, 0)


def mcclish(partial_auc: float, limit: float) -> float:
    """Rescale a partial area so that chance is 0.5 and a perfect ranking is 1 (McClish 1989)."""
    chance = limit**2 / 2
    return (1 + (partial_auc - chance) / (limit - chance)) / 2


def _above_and_tied(
    scores: np.ndarray, others: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    order = np.argsort(others)
    below = np.r_[0, np.cumsum(weights[order])]
    under, through = (
        below[np.searchsorted(others[order], scores, "left")],
        below[np.searchsorted(others[order], scores, "right")],
    )
    return (below[-1] - through) / below[-1], (through - under) / below[-1]
