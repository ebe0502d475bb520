"""The empirical null of Schuemie et al. (2014): how far a method errs on negative controls."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.optimize import minimize_scalar
from scipy.special import ndtri

from pvmart.stats.gamma import tails
from pvmart.stats.grouping import row_groups

MIN_CONTROLS = 10
_SCHEMA = pa.schema(
    {
        "dataset": pa.string(),
        "method": pa.string(),
        "n_controls": pa.int64(),
        "null_mean": pa.float64(),
        "null_sd": pa.float64(),
        "z": pa.float64(),
    }
)


def fit_null(log_ratios: np.ndarray, errors: np.ndarray) -> tuple[float, float]:
    """The mean and standard deviation of the bias, by maximum likelihood."""

    def mean_at(sd: float) -> float:
        return float(np.average(log_ratios, weights=1 / (sd**2 + errors**2)))

    def deviance(sd: float) -> float:
        variances = sd**2 + errors**2
        return float(np.sum(np.log(variances) + (log_ratios - mean_at(sd)) ** 2 / variances))

    # The likelihood can have two peaks, so a grid finds the higher one first.
    grid = np.linspace(0, np.ptp(log_ratios) + 1e-6, 201)
    best = int(np.argmin([deviance(sd) for sd in grid]))
    bounds = grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)]
    found = minimize_scalar(deviance, bounds=bounds, method="bounded", options={"xatol": 1e-9})
    sd = float(found.x) if found.fun < deviance(0) - 1e-9 else 0.0
    return mean_at(sd), sd


def empirical_nulls(controls: pa.Table, level: float, ebgm_level: float) -> pa.Table:
    """One row per dataset and method that has an estimate for enough negative controls."""
    is_usable = ~pc.field("is_positive") & (pc.field("estimate_lower") > 0)
    is_usable &= pc.field("estimate") > pc.field("estimate_lower")
    # A pair that is in several reference sets counts once.
    columns = ["dataset", "method", "drug", "outcome", "estimate", "estimate_lower"]
    negatives = controls.filter(is_usable).group_by(columns).aggregate([])
    negatives = negatives.sort_by([(name, "ascending") for name in columns])
    rows = []
    for (dataset, method), members in row_groups(negatives, ["dataset", "method"]).items():
        if len(members) >= MIN_CONTROLS:
            logs, lowers = (np.log(negatives[name].take(members)) for name in columns[-2:])
            z = ndtri(tails(ebgm_level if method == "ebgm" else level)[1])
            null = fit_null(logs, (logs - lowers) / z)
            rows.append(
                dict(zip(_SCHEMA.names, (dataset, method, len(logs), *null, z), strict=True))
            )
    return pa.Table.from_pylist(rows, _SCHEMA)
