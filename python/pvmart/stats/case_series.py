"""The self-controlled case series: conditional Poisson regression (Farrington 1995)."""

from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
from scipy import sparse
from scipy.special import ndtri
from scipy.stats import binom

from pvmart.stats.gamma import tails
from pvmart.stats.grouping import row_groups

_PAIR = ["dataset", "drug_key", "event_key"]
_TERMS = ("risk", "before", "other use")
# An age band needs this many events in all, and this many outside the risk window. Without those,
# an effect that fades within the window would be fitted as a steep fall with age.
_EVENTS_PER_AGE_BAND = np.array([10, 3])
# Too weak to move an estimate. It keeps finite a term that has no events, or no time.
_RIDGE = 1e-7
_LARGEST_LOG = 500
# The method assumes that an event does not end observation. It bears this share of cases that do.
_LEAVING_SHARE = 0.1
_SCHEMA = pa.schema(
    {"dataset": pa.string()}
    | dict.fromkeys(["drug_key", "event_key", "n_cases", "n_patients"], pa.int64())
    | dict.fromkeys(["expected", "rate_ratio", "rate_ratio_lower"], pa.float64())
    | dict.fromkeys(["rate_ratio_upper", "before_ratio"], pa.float64())
    | {"is_rate_ratio_signal": pa.bool_(), "withheld_because": pa.string()}
)


def conditional_poisson(
    case: np.ndarray, design: np.ndarray, days: np.ndarray, events: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Log rate ratios and their standard errors, from one row per case and stretch of time.

    Given how many events a case had, they fall among the stretches as a multinomial.
    """
    _, case = np.unique(case, return_inverse=True)
    by_case = sparse.csr_array((np.ones(len(case)), (case, np.arange(len(case)))))
    totals = by_case @ events

    def shares_at(coefficients: np.ndarray) -> tuple[np.ndarray, float]:
        rates = days * np.exp(design @ coefficients)
        shares = rates / (by_case @ rates)[case]
        return shares, events @ np.log(shares) - _RIDGE * coefficients @ coefficients / 2

    coefficients = np.zeros(design.shape[1])
    shares, likelihood = shares_at(coefficients)
    for _ in range(100):
        fitted = totals[case] * shares
        centred = design - (by_case @ (design * shares[:, None]))[case]
        information = centred.T @ (centred * fitted[:, None]) + _RIDGE * np.eye(len(coefficients))
        step = np.linalg.solve(information, design.T @ (events - fitted) - _RIDGE * coefficients)
        if (length := np.abs(step).max()) < 1e-7:
            break
        # Newton's step overshoots from far away, as when a short window holds most of the events.
        step *= min(1, 2 / length)
        while (trial := shares_at(coefficients + step))[1] < likelihood - 1e-9:
            step /= 2
        coefficients += step
        shares, likelihood = trial
    return coefficients, np.sqrt(np.diag(np.linalg.inv(information)))


def fit_pairs(periods: pa.Table, level: float, min_cases: int) -> pa.Table:
    """One row per pair and window in which the cases have time both at risk and at baseline."""
    # Sorted so that sums run in one order, and two builds agree to the last digit.
    order = [*_PAIR, "patient_key", "term", "age_band", "leaves_soon_after"]
    periods = periods.sort_by([(name, "ascending") for name in order])
    rows = [
        dict(zip(_PAIR, pair, strict=True)) | fit
        for pair, members in row_groups(periods, _PAIR).items()
        if (fit := _fit_pair(periods.take(members), level, min_cases))
    ]
    return pa.Table.from_pylist(rows, _SCHEMA)


def _fit_pair(periods: pa.Table, level: float, min_cases: int) -> dict[str, Any] | None:
    case, term, bands, days, events, leaves = (
        periods[name].to_numpy()
        for name in ("patient_key", "term", "age_band", "days", "n_events", "leaves_soon_after")
    )
    is_risk, is_baseline = term == "risk", term == "baseline"
    if not np.isin(case[is_risk], case[is_baseline]).any():
        return None
    ages = _age_columns(bands, events, is_risk)
    design = np.column_stack([*(term == name for name in _TERMS), *ages])
    n_cases, n_patients = int(events[is_risk].sum()), int(events.sum())

    # Where either side has no event, each gets half of one, spread evenly over its time.
    counts = events.astype(float)
    if not (n_cases and events[is_baseline].any()):
        for side in (is_risk, is_baseline):
            counts[side] += 0.5 * days[side] / days[side].sum()
    # Other time with no events would be fitted, slowly, by a rate of 0. That leaves it out.
    kept = is_risk | is_baseline | np.isin(term, term[events > 0])
    logs, errors = conditional_poisson(case[kept], 1.0 * design[kept], days[kept], counts[kept])
    margins = ndtri(tails(level)[1]) * errors
    ratios, lowers, uppers = np.exp(
        np.clip([logs, logs - margins, logs + margins], -_LARGEST_LOG, _LARGEST_LOG)
    )

    n_before = events[term == "before"].sum()
    withheld = None
    if binom.sf(events[leaves].sum() - 1, n_patients, _LEAVING_SHARE) < tails(level)[0]:
        withheld = "observation often ends soon after the event"
    elif n_before > 1 and lowers[1] > 1:
        withheld = "the event is raised before the start too"
    is_signal = lowers[0] > 1 and n_cases >= max(min_cases, 1) and not withheld
    return {
        "n_cases": n_cases,
        "n_patients": n_patients,
        "expected": counts[is_risk].sum() / ratios[0],
        "rate_ratio": ratios[0] if n_cases else 0.0,
        "rate_ratio_lower": lowers[0] if n_cases else 0.0,
        "rate_ratio_upper": uppers[0],
        "before_ratio": ratios[1] if n_before else 0.0,
        "is_rate_ratio_signal": bool(is_signal),
        "withheld_because": withheld,
    }


def _age_columns(bands: np.ndarray, events: np.ndarray, is_risk: np.ndarray) -> list[np.ndarray]:
    """Indicators for all but the youngest band, after joining neighbours that have few events."""
    counts = np.column_stack([np.bincount(bands, events), np.bincount(bands, events * ~is_risk)])
    starts, n_in_band, n_left = [], 0, counts.sum(axis=0)
    for band, n_events in enumerate(counts):
        n_in_band, n_left = n_in_band + n_events, n_left - n_events
        if (np.minimum(n_in_band, n_left) >= _EVENTS_PER_AGE_BAND).all():
            starts.append(band + 1)
            n_in_band = 0
    return [(bands >= first) & (bands < end) for first, end in pairwise([*starts, np.inf])]
