"""Reporting odds ratios adjusted by logistic regression, from counts of alike reports."""

import warnings
from collections.abc import Iterable
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import ndtri

from pvmart.batches import map_in_threads
from pvmart.stats.gamma import tails

_COVARIATES = ("age_group", "sex", "year")
_DRUG_BIT, _EVENT_BIT, _FIRST_OTHER_BIT = 0, 1, 2
# Too weak to move an estimate. It only keeps a coefficient finite when a term separates the cases.
_RIDGE = 1e-7
# Beyond this, the drug's own coefficient is held by the ridge and not by the data.
_MAX_STANDARD_ERROR = 10
_SCHEMA = pa.schema(
    {"drug_key": pa.int64(), "event_key": pa.int64(), "adjusted_for": pa.string()}
    | dict.fromkeys(["ror", "ror_lower", "ror_upper"], pa.float64())
)


def adjusted_odds_ratios(cells_of_each: Iterable[pa.Table], level: float) -> pa.Table:
    """One row per pair, with Wald's interval, from each pair's rows of `int_regression_cells`."""
    # Outside the threads, since the filter of warnings is the whole process's.
    with warnings.catch_warnings(action="ignore"):
        rows = list(map_in_threads(partial(_pair_row, z=ndtri(tails(level)[1])), cells_of_each))
    return pa.concat_tables([_SCHEMA.empty_table(), *rows])


def _pair_row(cells: pa.Table, z: float) -> pa.Table:
    [row] = cells.slice(0, 1).to_pylist()
    others = row["other_drugs"].split("\t") if row["other_drugs"] else []
    in_order = cells.drop_columns("other_drugs").sort_by(
        [(name, "ascending") for name in (*_COVARIATES, "bits")]
    )
    return pa.Table.from_pylist([row | _fit(in_order, others, z)], _SCHEMA)


def _fit(cells: pa.Table, others: list[str], z: float) -> dict[str, object]:
    # Loading scikit-learn takes a second, which a build with no watched pair need not spend.
    from sklearn.linear_model import LogisticRegression

    # A level with no case says nothing of the drug: its coefficient would run to minus infinity.
    for name in _COVARIATES:
        with_cases = cells[name].filter(_bit(cells, _EVENT_BIT))
        cells = cells.filter(pc.is_in(cells[name], with_cases.unique()))
    has_drug, has_event = _bit(cells, _DRUG_BIT), _bit(cells, _EVENT_BIT)
    if np.unique(2 * has_drug + has_event).size < 4:
        return {}

    weights = cells["n_reports"].to_numpy().astype(float)
    names, design = _design(cells, others)
    model = LogisticRegression(
        C=1 / _RIDGE, solver="newton-cholesky", fit_intercept=False, tol=1e-12, max_iter=200
    )
    model.fit(design, has_event, sample_weight=weights)
    risks = model.predict_proba(design)[:, 1]
    information = (design.T * (weights * risks * (1 - risks))) @ design
    covariance = np.linalg.inv(information + _RIDGE * np.eye(len(information)))
    slopes = design.T @ (weights * (has_event - risks)) - _RIDGE * model.coef_[0]
    log_ratio, error = model.coef_[0, 1], np.sqrt(covariance[1, 1])
    has_converged = abs(covariance[1] @ slopes) < 1e-3
    if not (has_converged and error < _MAX_STANDARD_ERROR):
        return {}
    return {
        "adjusted_for": ", ".join(dict.fromkeys(names[2:])) or "nothing",
        "ror": np.exp(log_ratio),
        "ror_lower": np.exp(log_ratio - z * error),
        "ror_upper": np.exp(log_ratio + z * error),
    }


def _design(cells: pa.Table, others: list[str]) -> tuple[list[str], np.ndarray]:
    """The intercept, the drug, and each further term that the earlier ones do not determine."""
    terms = [("intercept", np.ones(len(cells), bool)), ("drug", _bit(cells, _DRUG_BIT))]
    for name in _COVARIATES:
        levels = cells[name].unique().sort()
        codes = pc.index_in(cells[name], levels).to_numpy()
        terms += [(name, codes == code) for code in range(1, len(levels))]
    for position, name in enumerate(others, _FIRST_OTHER_BIT):
        terms.append((name, _bit(cells, position)))
    design = np.array([column for _, column in terms], dtype=float).T
    products = design.T @ design
    kept: list[int] = []
    for index in range(len(terms)):
        tried = [*kept, index]
        if np.linalg.matrix_rank(products[np.ix_(tried, tried)], hermitian=True) == len(tried):
            kept = tried
    return [terms[index][0] for index in kept], design[:, kept]


def _bit(cells: pa.Table, position: int) -> np.ndarray:
    return (cells["bits"].to_numpy() >> position) & 1 == 1
