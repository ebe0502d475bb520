"""Signals net of co-reported drugs, by pvmart's own additive model.

Each drug adds its excess, rho, to an event's background rate. On a report where several drugs
signal for the event, each is credited with (1 + its rho) / (1 + the sum of all rho).
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.special import gammainc

from pvmart.stats.gamma import IC_SHRINKAGE, distinct, log2_interval

# An event has settled when no drug's IC moves by more than this in a round.
_TOLERANCE = 0.01
_MAX_ROUNDS = 100
_PAIRS_PER_BLOCK = 20_000
_PAIR_COLUMNS = ["dataset", "drug_key", "event_key", "n_both", "expected_adjusted"]


def net_scores(shared: pa.Table, priors: pa.Table, level: float) -> pa.Table:
    """One row per pair of `int_shared_signals`. `priors` has each dataset's number of cells."""
    _, firsts = np.unique(shared["place"].to_numpy(), return_index=True)
    pairs = shared.select(_PAIR_COLUMNS).take(firsts)
    n_both, expected = (pairs[name].to_numpy().astype(float) for name in _PAIR_COLUMNS[3:])
    contests, n_reports = _contests(shared, len(pairs))
    events = distinct(pairs["event_key"].to_numpy())[1]

    n_net = net_counts(n_both, expected, events, contests, n_reports)
    rivals = _main_rivals(_excess(n_net, expected), contests, n_reports)
    p_values = gammainc(n_net + IC_SHRINKAGE, expected + IC_SHRINKAGE)
    q_values = np.ones(len(pairs))
    for prior in priors.to_pylist():
        is_ours = pc.equal(pairs["dataset"], prior["dataset"]).to_numpy(zero_copy_only=False)
        q_values[is_ours] = false_discovery_rates(p_values[is_ours], prior["n_cells"])
    lower, upper = log2_interval(n_net, expected, level)
    return pa.table(
        {name: pairs[name] for name in _PAIR_COLUMNS}
        | {
            "n_net": n_net,
            "ic_net": np.log2((n_net + IC_SHRINKAGE) / (expected + IC_SHRINKAGE)),
            "ic_net_lower": lower,
            "ic_net_upper": upper,
            "q_value": q_values,
            "rival_key": pairs["drug_key"].take(pa.array(rivals, mask=rivals < 0)),
        }
    )


def net_counts(
    n_both: np.ndarray,
    expected: np.ndarray,
    events: np.ndarray,
    contests: sparse.csr_array,
    n_reports: np.ndarray,
) -> np.ndarray:
    """Each pair's count once it has settled. `contests` marks the pairs that share `n_reports`."""
    uncontested = n_both - n_reports @ contests
    n_net = n_both.copy()
    is_moving = uncontested < n_both
    for _ in range(_MAX_ROUNDS):
        if not is_moving.any():
            break
        excess = _excess(n_net, expected)
        credited = uncontested + (1 + excess) * ((n_reports / (1 + contests @ excess)) @ contests)
        change = np.abs(np.log2((credited + IC_SHRINKAGE) / (n_net + IC_SHRINKAGE)))
        n_net[is_moving] = np.minimum(credited, n_both)[is_moving]
        # Each event stops by itself, so that no other event can change its result.
        is_moving &= np.isin(events, events[is_moving & (change > _TOLERANCE)])
        is_open = contests @ is_moving.astype(float) > 0
        contests, n_reports = contests[is_open], n_reports[is_open]
    return n_net


def false_discovery_rates(p_values: np.ndarray, n_tests: int) -> np.ndarray:
    """Benjamini and Hochberg's q for the smallest p-values of `n_tests`, taking the rest as 1."""
    order = np.argsort(p_values, kind="stable")
    scaled = p_values[order] * n_tests / np.arange(1, len(order) + 1)
    rates = np.empty(len(order))
    rates[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return np.minimum(rates, 1)


def _excess(counts: np.ndarray, expected: np.ndarray) -> np.ndarray:
    return np.maximum((counts + IC_SHRINKAGE) / (expected + IC_SHRINKAGE) - 1, 0)


def _contests(shared: pa.Table, n_pairs: int) -> tuple[sparse.csr_array, np.ndarray]:
    """A matrix of contests by pairs, in order of key so that sums repeat, and their reports."""
    rows = shared.select(["contest_key", "place", "n_reports"]).drop_null()
    keys, places, n_reports = (column.to_numpy() for column in rows.columns)
    _, firsts, index = np.unique(keys, return_index=True, return_inverse=True)
    marks = np.ones(len(rows)), (index, places - 1)
    return sparse.csr_array(marks, shape=(len(firsts), n_pairs)), n_reports[firsts].astype(float)


def _main_rivals(
    excess: np.ndarray, contests: sparse.csr_array, n_reports: np.ndarray
) -> np.ndarray:
    """For each pair, the pair that took most of its reports, or -1 if none took any."""
    taken = contests.multiply((n_reports / (1 + contests @ excess))[:, None]).multiply(excess)
    taken, by_pair = sparse.csr_array(taken), sparse.csr_array(contests.T)
    rivals = np.full(len(excess), -1)
    for first in range(0, len(excess), _PAIRS_PER_BLOCK):
        lost = (by_pair[first : first + _PAIRS_PER_BLOCK] @ taken).tocoo()
        is_rival = (lost.row + first != lost.col) & (lost.data > 0)
        losers, takers = lost.row[is_rival] + first, lost.col[is_rival]
        order = np.lexsort((takers, -lost.data[is_rival].round(9), losers))
        found, best = np.unique(losers[order], return_index=True)
        rivals[found] = takers[order][best]
    return rivals
