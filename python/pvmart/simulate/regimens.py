"""Synthetic reports in which drugs are given together, so that bystanders signal."""

import numpy as np
import pyarrow as pa
from scipy import sparse

_N_DRUGS, _N_EVENTS, _N_REGIMENS, _EFFECTS_PER_DRUG = 200, 300, 60, 4
# Half the patients are on a regimen, and take each of its drugs with this chance.
_ADHERENCE = 0.8


def simulate_regimens(n_reports: int, seed: int) -> tuple[pa.Table, set[tuple[str, str]]]:
    """A flat table of about `n_reports`, and its real drug-event pairs.

    Each drug causes its effects independently of the others, at 2 to 20 times the background rate.
    The first regimen's first two drugs also share one strong effect, `shared effect`.
    """
    rng = np.random.default_rng(seed)
    drug_shares, background = _skewed(rng, _N_DRUGS), 2.5 * _skewed(rng, _N_EVENTS)
    regimens = np.array([rng.choice(_N_DRUGS, 3, replace=False) for _ in range(_N_REGIMENS)])
    excess = np.zeros((_N_DRUGS, _N_EVENTS))
    for row in excess:
        effects = 1 + rng.choice(_N_EVENTS - 1, _EFFECTS_PER_DRUG, replace=False)
        row[effects] = np.exp(rng.uniform(np.log(2), np.log(20), _EFFECTS_PER_DRUG)) - 1
    background[0], excess[regimens[0, :2], 0] = 0.01, 7

    n_alone = n_reports // 2
    prescribed = regimens[rng.integers(_N_REGIMENS, size=n_reports - n_alone)]
    patients, places = np.nonzero(rng.random(prescribed.shape) < _ADHERENCE)
    reports = np.r_[np.arange(n_alone), n_alone + patients]
    drugs = np.r_[rng.choice(_N_DRUGS, n_alone, p=drug_shares), prescribed[patients, places]]
    taken = sparse.csr_array((np.ones(len(drugs)), (reports, drugs)), shape=(n_reports, _N_DRUGS))

    drug_names = np.array([f"drug {number}" for number in range(_N_DRUGS)])
    event_names = ["shared effect", *(f"event {number}" for number in range(1, _N_EVENTS))]
    parts = []
    for event, name in enumerate(event_names):
        rates = background[event] * (1 + taken @ excess[:, event])
        rows = (rng.random(n_reports) < -np.expm1(-rates))[reports]
        columns = {"report_id": reports[rows], "drug": drug_names[drugs[rows]]}
        parts.append(pa.table(columns | {"event": pa.repeat(name, rows.sum())}))
    real = {(str(drug_names[drug]), event_names[event]) for drug, event in np.argwhere(excess)}
    return pa.concat_tables(parts), real


def _skewed(rng: np.random.Generator, n: int) -> np.ndarray:
    weights = rng.lognormal(0, 1, n)
    return weights / weights.sum()
