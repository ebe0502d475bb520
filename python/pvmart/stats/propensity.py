"""Propensity scores and their strata (Rosenbaum and Rubin 1984)."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.special import logit
from scipy.stats import rankdata
from sklearn.linear_model import LogisticRegression

from pvmart.stats.grouping import row_groups

ENTRY_COLUMNS = ("comparison_key", "patient_key", "patient_id", "is_target", "is_in_cohort")
COVARIATE_COLUMNS = (
    *("comparison_key", "patient_key"),
    *("covariate_number", "value", "is_always_fitted"),
)
N_STRATA = 10
_ENTRIES_PER_BATCH = 500_000
# A covariate enters the model if it parts the arms by this many standard errors.
_ENTRY_Z = 2.0
_SCHEMA = pa.schema(
    {
        "comparison_key": pa.int64(),
        "patient_key": pa.int64(),
        "score": pa.float64(),
        "stratum": pa.int32(),
        "weight": pa.float64(),
    }
)


def stratify_cohorts(entries: pa.Table, covariates_of: Callable[[list[int]], pa.Table]) -> pa.Table:
    """Each patient's score, stratum and weight, in each comparison that has both of its arms.

    `covariates_of` gives the covariates of some comparisons, since all at once may not fit.
    """
    entries = entries.filter(entries["is_in_cohort"]).combine_chunks()
    batches: dict[int, dict[int, pa.Array]] = defaultdict(dict)
    n_entries = 0
    for (key,), members in sorted(row_groups(entries, ["comparison_key"]).items()):
        if len(entries["is_target"].take(members).unique()) == 2:
            batches[n_entries // _ENTRIES_PER_BATCH][key] = members
            n_entries += len(members)

    parts = [_SCHEMA.empty_table()]
    for batch in batches.values():
        covariates = covariates_of(list(batch))
        rows = row_groups(covariates, ["comparison_key"])
        parts += [
            _stratify(entries.take(members).sort_by("patient_id"), covariates.take(rows[key,]))
            for key, members in batch.items()
        ]
    return pa.concat_tables(parts)


def _stratify(cohort: pa.Table, covariates: pa.Table) -> pa.Table:
    is_target = cohort["is_target"].to_numpy()
    matrix, is_always_fitted = _matrix(cohort, covariates)
    scores = propensity_scores(matrix, is_target, is_always_fitted)
    stratum = strata(scores)
    target_share = (np.bincount(stratum, is_target) / np.bincount(stratum).clip(1))[stratum]
    weight = np.where(is_target, 1 - target_share, target_share)
    columns = [cohort["comparison_key"], cohort["patient_key"], scores, stratum, weight]
    return pa.table(columns, schema=_SCHEMA)


def propensity_scores(
    covariates: sparse.csr_array, is_target: np.ndarray, is_always_fitted: np.ndarray
) -> np.ndarray:
    """The chance of being in the target arm, by a ridge regression on screened covariates.

    A model of every covariate would tell small arms apart by noise, and leave nobody to compare.
    The screen is run twice, since one covariate can hide another until it has been fitted.
    """
    mean = covariates.mean(axis=0)
    spread = np.sqrt(np.maximum(covariates.power(2).mean(axis=0) - mean**2, 0))
    varies = spread > 1e-6
    scores = np.full(len(is_target), is_target.mean())
    chosen = np.zeros(len(mean), dtype=bool)
    # An indicator keeps its scale, so that the penalty holds a rare one back the most.
    scaled = covariates @ sparse.diags_array(1 / np.maximum(2 * spread, 1))
    # The second fit starts where the first ended.
    model = LogisticRegression(C=1, solver="newton-cholesky", tol=1e-8, warm_start=True)
    model.intercept_, coefficients = logit(scores[:1]), np.zeros((1, len(mean)))
    for _ in range(2):
        residuals = is_target - scores
        noise = spread * np.sqrt(residuals @ residuals)
        differs = np.abs(covariates.T @ residuals) > _ENTRY_Z * noise
        added = varies & (differs | is_always_fitted) & ~chosen
        if not added.any():
            break
        chosen |= added
        design = scaled[:, np.flatnonzero(chosen)]
        model.coef_ = coefficients[:, chosen]
        scores = model.fit(design, is_target).predict_proba(design)[:, 1]
        coefficients[:, chosen] = model.coef_
    return scores


def strata(scores: np.ndarray) -> np.ndarray:
    """Tenths of the scores. Equal scores share a stratum, so there may be fewer."""
    ranks = rankdata(scores.round(9)) - 0.5
    return (ranks * N_STRATA / len(scores)).astype(np.int32)


def _matrix(cohort: pa.Table, covariates: pa.Table) -> tuple[sparse.csr_array, np.ndarray]:
    rows = pc.index_in(covariates["patient_key"], cohort["patient_key"]).to_numpy()
    numbers, columns = np.unique(covariates["covariate_number"].to_numpy(), return_inverse=True)
    matrix = sparse.csr_array(
        (covariates["value"].to_numpy(), (rows, columns)), shape=(len(cohort), len(numbers))
    )
    matrix.sort_indices()
    return matrix, np.bincount(columns, covariates["is_always_fitted"].to_numpy()) > 0
