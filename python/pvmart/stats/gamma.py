"""Gamma credibility intervals for shrunk observed-to-expected ratios (Norén et al. 2013)."""

import numpy as np
import pyarrow as pa
from scipy.special import gammaincinv

# The constant that the information component adds to both counts.
IC_SHRINKAGE = 0.5


def distinct(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct values, and each value's index among them. Hashing beats np.unique's sort."""
    encoded = pa.array(values).dictionary_encode()
    return encoded.dictionary.to_numpy(), encoded.indices.to_numpy()


def unit_quantile(shape: np.ndarray, probability: float) -> np.ndarray:
    """Quantiles of Gamma(shape, 1). Shapes come from counts, so few of them are distinct."""
    shapes, index = distinct(shape)
    return gammaincinv(shapes, probability)[index]


def tails(level: float) -> tuple[float, float]:
    return (1 - level) / 2, (1 + level) / 2


def log2_interval(
    observed: np.ndarray,
    expected: np.ndarray,
    level: float,
    shrinkage: float | np.ndarray = IC_SHRINKAGE,
) -> tuple[np.ndarray, np.ndarray]:
    """The central interval of log2 Gamma(observed + shrinkage, rate expected + shrinkage)."""
    shapes, index = distinct(observed + shrinkage)
    log_rate = np.log2(expected + shrinkage)
    lower, upper = (np.log2(gammaincinv(shapes, p))[index] - log_rate for p in tails(level))
    return lower, upper
