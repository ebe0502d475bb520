"""Decides whether a trained model may take notes off the queue."""

from collections.abc import Sequence
from itertools import count

import numpy as np
from scipy.stats import binom

# The chance, at most, that a cutoff is trusted although it keeps less than the target.
_RISK = 0.01


def safe_cutoff(scores: Sequence[float], target: float) -> float | None:
    """The highest cutoff that keeps `target` of bleeds, given held-out scores of known ones.

    It is a distribution-free tolerance limit (Wilks 1941). None if the bleeds are too few.
    """
    n_safe = int((binom.cdf(np.arange(len(scores)), len(scores), 1 - target) <= _RISK).sum())
    return sorted(scores)[n_safe - 1] if n_safe else None


def bleeds_needed(target: float) -> int:
    return next(n for n in count(1) if target**n <= _RISK)
