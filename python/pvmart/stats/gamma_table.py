"""Tabulates Gamma quantiles, so that a SQL client with no Python can give the same intervals."""

import numpy as np
import pyarrow as pa
from scipy.special import gammaincinv

from pvmart.stats.gamma import tails

LEVELS = (0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.999)
STEPS_PER_DOUBLING = 64


def quantile_pieces() -> pa.Table:
    """One parabola per probability and step, giving log2 of the quantile at shape 2^(step/64)."""
    grid = np.meshgrid(
        np.arange(-4 * STEPS_PER_DOUBLING, 34 * STEPS_PER_DOUBLING),
        np.round([tail for level in LEVELS for tail in tails(level)], 6),
    )
    step, probability = (axis.ravel() for axis in grid)
    start, middle, end = (
        np.log2(gammaincinv(2 ** ((step + offset) / STEPS_PER_DOUBLING), probability))
        for offset in (0, 0.5, 1)
    )
    bend = 2 * (start - 2 * middle + end)
    # The prefix keeps a caller's own column names from being captured by the macro's subquery.
    return pa.table(
        {
            "piece_probability": probability,
            "piece_step": step,
            "piece_start": start,
            "piece_slope": end - start - bend,
            "piece_bend": bend,
        }
    )
