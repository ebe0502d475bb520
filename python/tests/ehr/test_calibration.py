from types import SimpleNamespace

import duckdb
import jinja2
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pytest import approx
from scipy.optimize import brentq
from scipy.stats import norm

from pvmart.stats.calibration import empirical_nulls
from warehouse import PROJECT


def as_controls(logs, errors, true_logs):
    """A positive control of unknown size has a true log of NaN."""
    return pa.table(
        {
            **{name: ["x"] * len(logs) for name in ("dataset", "method", "outcome")},
            "drug": [str(number) for number in range(len(logs))],
            "is_positive": np.asarray(true_logs) != 0,
            "true_ratio": pa.array(np.exp(true_logs), from_pandas=True),
            "estimate": np.exp(logs),
            "estimate_lower": np.exp(logs - 1.959964 * errors),
        }
    )


def calibrated(log_ratio, error, null):
    """The columns that `estimates` gives one result, by its own SQL."""
    source, macros = (PROJECT / "macros/formulas/calibration.sql").read_text(), SimpleNamespace()
    module = jinja2.Template(source).make_module({"pvmart": macros})
    macros.two_sided_p = module.two_sided_p
    with duckdb.connect() as connection:
        connection.register("results", as_controls(np.array([log_ratio]), error, [0.0]))
        connection.register("fits", pa.Table.from_pylist([null]))
        query = f"select {module.calibrated_columns('results', 'fits')} from results, fits"
        return connection.sql(query).df().iloc[0]


def published(public, data):
    rows = pd.read_csv(public / "expected/calibration_expected.csv")
    return rows[rows.data == data].set_index("quantity").value


def test_the_null_and_sertralines_p_match_the_r_package(public):
    data, expected = (
        pd.read_csv(public / "expected/calibration_sccs.csv"),
        published(public, "sccs"),
    )
    controls = as_controls(data.logRr, data.seLogRr, np.where(data.groundTruth, np.nan, 0))
    [null] = empirical_nulls(controls, 0.95, 0.9).to_pylist()
    [sertraline] = data[data.drugName == "Sertraline"].itertuples()
    p = calibrated(sertraline.logRr, sertraline.seLogRr, null).calibrated_p
    assert [null["null_mean"], null["null_sd"], p] == approx(list(expected), abs=1e-3)


def test_the_error_model_and_interval_match_the_r_package_on_southworths_study(public):
    data = pd.read_csv(public / "expected/calibration_southworthReplication.csv")
    controls, [bleed] = data.dropna(), data[data.trueLogRr.isna()].itertuples()
    controls = as_controls(controls.logRr, controls.seLogRr, controls.trueLogRr)
    [null] = empirical_nulls(controls, 0.95, 0.9).to_pylist()
    found = [null[name] for name in ("mean_intercept", "mean_slope", "sd_intercept", "sd_slope")]
    found += list(np.log(calibrated(bleed.logRr, bleed.seLogRr, null)[:3]))
    assert found == approx(list(published(public, "southworthReplication"))[:7], abs=1e-3)


@pytest.mark.parametrize("log_ratio", [-2, -0.3, 0.1, 0.4, 3])
def test_limits_allow_for_an_error_that_grows_with_the_effect(log_ratio):
    null = {"mean_intercept": 0.1, "mean_slope": 0.8, "sd_intercept": 0.2, "sd_slope": 0.15}
    row = calibrated(log_ratio, 0.1, null | {"null_mean": 0.1, "null_sd": 0.2, "z": 1.959964})

    def miss(truth, share):
        return (
            norm.cdf(log_ratio, 0.1 + 0.8 * truth, np.hypot(0.2 + 0.15 * abs(truth), 0.1)) - share
        )

    limits = [brentq(miss, -20, 20, args=(share,)) for share in (0.5, 0.975, 0.025)]
    assert list(np.log(row[:3])) == approx(limits, abs=1e-5)


def test_a_null_needs_ten_different_negative_controls():
    controls = as_controls(np.full(10, 0.5), 0.1, np.zeros(10))
    [null] = empirical_nulls(controls, 0.95, 0.9).to_pylist()
    assert (null["n_controls"], null["null_mean"], null["null_sd"]) == (10, approx(0.5), 0)
    assert not empirical_nulls(pa.concat_tables([controls[:9]] * 2), 0.95, 0.9)


def test_a_method_that_is_blind_to_true_effects_keeps_the_nulls_error():
    controls = as_controls(np.full(20, 0.5), 0.1, np.repeat([0.0, 1.0], 10))
    [null] = empirical_nulls(controls, 0.95, 0.9).to_pylist()
    assert (null["n_sized_controls"], null["mean_slope"]) == (0, 1)


def test_the_demos_negative_controls_leave_its_true_effects_standing(demo):
    assert demo.rows("""
        select dataset, method, calibrated_lower > 1 from estimates
        where drug = 'warfarin' and outcome = 'bleeding'
            and (dataset, method) in (('faers', 'ror'), ('ehr_60d', 'ic_delta'))
        order by all
    """) == [("ehr_60d", "ic_delta", True), ("faers", "ror", True)]


def test_calibrated_p_values_and_limits_follow_the_empirical_null(demo):
    rows = demo.frame("""
        from estimates inner join empirical_nulls using (dataset, method)
        where drug = 'amoxicillin' and method in ('ror', 'ic_delta') and estimate > 0
    """)
    error = np.log(rows.estimate / rows.estimate_lower) / norm.ppf(0.975)
    distance, spread = np.log(rows.estimate) - rows.null_mean, np.hypot(rows.null_sd, error)
    assert len(rows) > 100
    assert list(rows.calibrated_p) == approx(2 * norm.sf(abs(distance) / spread), abs=1e-6)
    assert list(rows.calibrated_lower) == approx(np.exp(norm.ppf(0.025, distance, spread)))


def test_a_method_with_no_null_is_not_calibrated(demo):
    assert demo.rows("""
        select count(*) > 0, count(calibrated_p), count(calibrated_upper)
        from estimates anti join empirical_nulls using (dataset, method) where drug = 'warfarin'
    """) == [(True, 0, 0)]
