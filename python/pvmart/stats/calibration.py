"""How far a method errs on controls, after Schuemie et al. (2014 and 2018)."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.optimize import minimize, minimize_scalar
from scipy.special import ndtri

from pvmart.stats.gamma import tails
from pvmart.stats.grouping import row_groups

MIN_CONTROLS = 10
# A method that shows less of a true effect than this says nothing of an effect's size.
_MIN_SLOPE = 0.1
_SCHEMA = pa.schema(
    {
        "dataset": pa.string(),
        "method": pa.string(),
        "n_controls": pa.int64(),
        "null_mean": pa.float64(),
        "null_sd": pa.float64(),
        "z": pa.float64(),
        "n_sized_controls": pa.int64(),
        **dict.fromkeys(["mean_intercept", "mean_slope", "sd_intercept", "sd_slope"], pa.float64()),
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


def fit_error_model(log_ratios: np.ndarray, errors: np.ndarray, truths: np.ndarray) -> np.ndarray:
    """The intercept and slope, in the true log ratio, of the estimates' mean and then their SD."""

    def deviance(model: np.ndarray) -> float:
        variances = (model[2] + model[3] * np.abs(truths)) ** 2 + errors**2
        misses = log_ratios - model[0] - model[1] * truths
        return float(np.sum(np.log(variances) + misses**2 / variances))

    return minimize(
        deviance,
        [0, 1, 0.1, 0.01],
        method="L-BFGS-B",
        jac="3-point",
        bounds=[(None, None), (None, None), (0, None), (0, None)],
        options={"ftol": 1e-14, "gtol": 1e-8},
    ).x


def empirical_nulls(controls: pa.Table, level: float, ebgm_level: float) -> pa.Table:
    """One row per dataset and method that has an estimate for enough negative controls."""
    truths = pc.if_else(controls["is_positive"], controls["true_ratio"], 1.0)
    is_usable = pc.field("truth").is_valid() & (pc.field("estimate_lower") > 0)
    is_usable &= pc.field("estimate") > pc.field("estimate_lower")
    # A pair that is in several reference sets counts once.
    columns = ["dataset", "method", "drug", "outcome", "estimate", "estimate_lower", "truth"]
    usable = controls.append_column("truth", truths).filter(is_usable)
    usable = usable.group_by(columns).aggregate([]).sort_by([(c, "ascending") for c in columns])
    rows = []
    for (dataset, method), members in row_groups(usable, ["dataset", "method"]).items():
        logs, lowers, true_logs = (np.log(usable[name].take(members)) for name in columns[-3:])
        z = ndtri(tails(ebgm_level if method == "ebgm" else level)[1])
        if np.sum(true_logs == 0) >= MIN_CONTROLS:
            values = (dataset, method, *_calibration(logs, (logs - lowers) / z, true_logs, z))
            rows.append(dict(zip(_SCHEMA.names, values, strict=True)))
    return pa.Table.from_pylist(rows, _SCHEMA)


def _calibration(logs: np.ndarray, errors: np.ndarray, truths: np.ndarray, z: float) -> tuple:
    is_null = truths == 0
    mean, sd = fit_null(logs[is_null], errors[is_null])
    null = (int(is_null.sum()), mean, sd, z)
    if (n_sized := int(np.sum(~is_null))) >= MIN_CONTROLS:
        model = fit_error_model(logs, errors, truths)
        # If the estimates spread faster than they rise, no interval has an end.
        if model[1] > max(z * model[3], _MIN_SLOPE):
            return *null, n_sized, *model
    return *null, 0, mean, 1.0, sd, 0.0
