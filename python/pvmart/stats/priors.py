"""Fits each dataset's EBGM prior on binned cells."""

from dataclasses import asdict, fields

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pvmart.stats.ebgm import Prior, fit_prior
from pvmart.stats.expected import Margins

# Five parameters need some pairs, and some that were seen more than once.
MIN_PAIRS = 100
MIN_REPEATED_PAIRS = 10
PRIOR_SCHEMA = pa.schema(
    {"dataset": pa.string(), "status": pa.string(), "n_pairs": pa.int64(), "n_cells": pa.int64()}
    | {field.name: pa.float64() for field in fields(Prior)}
)
_BIN_SCHEMA = pa.schema(
    [("dataset", pa.string()), *((name, pa.int64()) for name in ("n_both", "fine_bin", "n_cells"))]
)
# The leading bits of a float are a logarithmic bin that costs one shift: 1,024 bins per doubling.
# Tallies in these fine bins are whole numbers, so no order of rows can change the fit.
_FINE_SHIFT = 42
_FIRST_FINE_BIN = int(np.float64(2.0**-48).view(np.int64)) >> _FINE_SHIFT
_N_FINE_BINS = 96 * 1024
# The likelihood is evaluated on bins of 16 fine ones, under 0.02 wide in log E, at their mean E.
_FINE_PER_BIN = 16


def bin_seen_pairs(pairs: pa.Table, margins: dict[str, Margins]) -> pa.Table:
    """Tally a batch of pairs by dataset, count and fine bin of the expected count."""
    tallies = [_BIN_SCHEMA.empty_table()]
    for dataset, margin in margins.items():
        rows = margin.rows_of(pairs)
        cells = pa.table({"n_both": rows["n_both"], "fine_bin": _fine_bin(margin.expected(rows))})
        tally = cells.group_by(["n_both", "fine_bin"]).aggregate([([], "count_all")])
        tallies.append(pa.table([pa.repeat(dataset, len(tally)), *tally], schema=_BIN_SCHEMA))
    return pa.concat_tables(tallies)


def fit_priors(seen: pa.Table, margins: dict[str, Margins]) -> pa.Table:
    """One row per dataset, from the tallies of `bin_seen_pairs`."""
    rows = [
        {"dataset": dataset} | _fit(seen.filter(pc.field("dataset") == dataset), margin)
        for dataset, margin in margins.items()
    ]
    return pa.Table.from_pylist(rows, PRIOR_SCHEMA)


def read_priors(priors: pa.Table) -> dict[str, Prior]:
    return {
        row["dataset"]: Prior(*(row[field.name] for field in fields(Prior)))
        for row in priors.to_pylist()
        if row["status"] == "fitted"
    }


def _fit(seen: pa.Table, margins: Margins) -> dict[str, object]:
    seen = seen.sort_by([("n_both", "ascending"), ("fine_bin", "ascending")])
    counts, bins, n_seen = (seen[name].to_numpy() for name in ("n_both", "fine_bin", "n_cells"))
    n_all = np.zeros(_N_FINE_BINS)
    for expected, weights in margins.all_cells():
        n_all += np.bincount(_fine_bin(expected), weights, _N_FINE_BINS)
    # Bin 0 holds E = 0: a drug and an event that share no stratum.
    n_all[0] = 0
    sizes = {"n_pairs": int(n_seen.sum()), "n_cells": int(n_all.sum())}
    if n_seen.sum() < MIN_PAIRS or n_seen[counts > 1].sum() < MIN_REPEATED_PAIRS:
        return {"status": "too little to fit", **sizes}

    # Rounding can put a seen cell one fine bin away, leaving -1 here and +1 next door.
    n_zero = n_all - np.bincount(bins, n_seen, _N_FINE_BINS)
    zero_bins = np.flatnonzero(n_zero)
    prior = fit_prior(
        *_coarsen(
            np.concatenate([np.zeros_like(zero_bins), counts]),
            np.concatenate([zero_bins, bins]),
            np.concatenate([n_zero[zero_bins], n_seen]),
        )
    )
    if prior is None:
        return {"status": "did not converge", **sizes}
    return {"status": "fitted", **sizes, **asdict(prior)}


def _fine_bin(expected: np.ndarray) -> np.ndarray:
    bins = expected.view(np.int64) >> _FINE_SHIFT
    bins -= _FIRST_FINE_BIN
    return np.maximum(bins, 0, out=bins)


def _coarsen(
    counts: np.ndarray, fine_bins: np.ndarray, n_cells: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    keys, index = np.unique(counts * _N_FINE_BINS + fine_bins // _FINE_PER_BIN, return_inverse=True)
    weights, bin_sums = np.bincount(index, n_cells), np.bincount(index, n_cells * fine_bins)
    filled = weights != 0
    mean_bins = bin_sums[filled] / weights[filled] + 0.5 + _FIRST_FINE_BIN
    expected = (mean_bins * 2.0**_FINE_SHIFT).astype(np.int64).view(np.float64)
    return keys[filled] // _N_FINE_BINS, expected, weights[filled]
