"""Reporting odds ratios adjusted by logistic regression, from counts of alike reports."""

import warnings

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import ndtri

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


def adjusted_odds_ratios(cells: pa.Table, level: float) -> pa.Table:
    """One row per pair of `int_regression_cells`, with Wald's interval."""
    keys = ["drug_key", "event_key"]
    cells = cells.sort_by([(name, "ascending") for name in (*keys, *_COVARIATES, "bits")])
    rows = cells.group_by(keys, use_threads=False).aggregate([]).to_pylist()
    for row in rows:
        is_ours = pc.and_(*(pc.equal(cells[key], row[key]) for key in keys))
        row |= _fit(cells.filter(is_ours), ndtri(tails(level)[1]))
    return pa.Table.from_pylist(rows, _SCHEMA)


def _fit(cells: pa.Table, z: float) -> dict[str, object]:
    # Loading scikit-learn takes a second, which a build with no watched pair need not spend.
    from sklearn.linear_model import LogisticRegression

    # A level with no case says nothing of the drug: its coefficient would run to minus infinity.
    for name in _COVARIATES:
        with_cases = cells[name].filter(_bit(cells, _EVENT_BIT))
        cells = cells.filter(pc.is_in(cells[name], with_cases.unique()))
    has_drug, has_event = _bit(cells, _DRUG_BIT), _bit(cells, _EVENT_BIT)
    if len(set(zip(has_drug, has_event, strict=True))) < 4:
        return {}

    weights = cells["n_reports"].to_numpy().astype(float)
    names, design = _design(cells)
    model = LogisticRegression(
        C=1 / _RIDGE, solver="newton-cholesky", fit_intercept=False, tol=1e-12, max_iter=200
    )
    with warnings.catch_warnings(action="ignore"):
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


def _design(cells: pa.Table) -> tuple[list[str], np.ndarray]:
    """The intercept, the drug, and each further term that the earlier ones do not determine."""
    terms = [("intercept", np.ones(len(cells), bool)), ("drug", _bit(cells, _DRUG_BIT))]
    for name in _COVARIATES:
        values = cells[name].to_numpy()
        terms += [(name, values == value) for value in np.unique(values)[1:]]
    others = cells["other_drugs"][0].as_py()
    for position, name in enumerate(others.split("\t") if others else [], _FIRST_OTHER_BIT):
        terms.append((name, _bit(cells, position)))
    design = np.column_stack([column for _, column in terms]).astype(float)
    products = design.T @ design
    kept: list[int] = []
    for index in range(len(terms)):
        tried = [*kept, index]
        if np.linalg.matrix_rank(products[np.ix_(tried, tried)], hermitian=True) == len(tried):
            kept = tried
    return [terms[index][0] for index in kept], design[:, kept]


def _bit(cells: pa.Table, position: int) -> np.ndarray:
    return (cells["bits"].to_numpy() >> position) & 1 == 1
