"""Sensitivity analyses, the first table and the fits, against pandas, statsmodels and SciPy."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from scipy.stats import weibull_min
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.tools.numdiff import approx_hess

from analysis_data import DRUGS, ONSET_DAYS, SUSPECTED, WHOLE
from pvmart.stats.logistic import adjusted_odds_ratios

PAIR = "dataset = 'whole' and drug = 'druga'"


@pytest.fixture(scope="module")
def reports():
    rows = WHOLE.drop_duplicates("report_id").set_index("report_id")
    marks = {
        "is_case": WHOLE[WHOLE.event == "ileus"],
        "is_exposed": SUSPECTED[SUSPECTED.drug == "druga"],
        "is_primary": WHOLE[(WHOLE.drug == "druga") & (WHOLE.role == "PS")],
        "has_primary": WHOLE[WHOLE.role == "PS"],
        "has_mask": SUSPECTED[SUSPECTED.drug == "drugb"],
    } | {drug: WHOLE[WHOLE.drug == drug] for drug in DRUGS}
    return rows.assign(**{name: rows.index.isin(part.report_id) for name, part in marks.items()})


def test_each_restriction_gives_the_ror_of_its_reports(client, reports):
    populations = {
        "all reports": reports,
        "health professionals only": reports[reports.reporter.isin(["physician", "pharmacist"])],
        "no lawyers": reports[reports.reporter != "lawyer"],
        "primary suspect only": reports.assign(is_exposed=reports.is_primary)[reports.has_primary],
        "united states": reports[reports.country == "US"],
        "other countries": reports[reports.country == "DE"],
        "serious only": reports[reports.serious == "yes"],
        "without the event as indication": reports[reports.indication != "ileus"],
        "without the masking drug": reports[~reports.has_mask],
    }
    built = client.sql(f"from signal_sensitivity where {PAIR}").df().set_index("analysis")
    assert list(built.index) == [*populations, "logistic regression"]
    assert built.detail["without the masking drug"] == "drugb"
    for name, rows in populations.items():
        table = Table2x2(pd.crosstab(rows.is_exposed, rows.is_case).to_numpy())
        expected = [len(rows), table.oddsratio, *table.oddsratio_confint()]
        assert list(built.loc[name, ["n_total", "ror", "ror_lower", "ror_upper"]]) == approx(
            expected
        )
        n_cases = (rows.is_exposed & rows.is_case).sum()
        assert built.is_ror_signal[name] == (expected[2] > 1 and n_cases >= 3)


def test_an_analysis_that_the_dataset_cannot_answer_has_no_row(client):
    found = client.sql("select analysis from signal_sensitivity where dataset = 'bystander'")
    assert {name for (name,) in found.fetchall()} == {
        *("all reports", "primary suspect only", "without the masking drug", "logistic regression")
    }


def test_the_regression_agrees_with_statsmodels(client, reports):
    data = reports.assign(
        y=reports.is_case.astype(int),
        age=reports.age.fillna(0).astype(int),
        sex=reports.sex.fillna("unknown"),
        year=reports.date.str[:4],
    )
    fit = smf.logit(f"y ~ is_exposed + C(age) + sex + year + {' + '.join(DRUGS[1:])}", data).fit()
    term = "is_exposed[T.True]"
    [(*built, detail)] = client.sql(
        "select ror, ror_lower, ror_upper, detail from signal_sensitivity "
        f"where {PAIR} and analysis = 'logistic regression'"
    ).fetchall()
    assert built == approx(np.exp([fit.params[term], *fit.conf_int().loc[term]]), rel=1e-5)
    assert set(detail.split(", ")) == {"age_group", "sex", "year", *DRUGS[1:]}


def regression(n_reports_by_bits):
    shared = dict.fromkeys(["age_group", "sex", "year"], "unknown")
    shared |= {"drug_key": 1, "event_key": 2, "other_drugs": "other"}
    cells = [shared | {"bits": bits, "n_reports": n} for bits, n in n_reports_by_bits.items()]
    [row] = adjusted_odds_ratios([pa.Table.from_pylist(cells)], 0.95).to_pylist()
    return row["ror"], row["adjusted_for"]


def test_a_drug_that_is_never_apart_is_left_out_and_an_empty_cell_has_no_fit():
    assert regression({0: 90, 2: 10, 5: 30, 7: 10}) == (approx(3), "nothing")
    assert regression({0: 90, 2: 10, 1: 30}) == (None, None)


def test_cases_stand_beside_non_cases(client, reports):
    known = reports[reports.is_exposed & reports.sex.notna()]
    cases, others = ((known.sex[known.is_case == side] == "F") for side in (True, False))
    spread = np.sqrt((cases.var(ddof=0) + others.var(ddof=0)) / 2)
    [row] = client.sql(
        "select n_cases, share_of_cases, n_non_cases, share_of_non_cases, standardised_difference "
        f"from signal_characteristics where {PAIR} and value = 'F'"
    ).fetchall()
    difference = (cases.mean() - others.mean()) / spread
    assert row == approx((cases.sum(), cases.mean(), others.sum(), others.mean(), difference))


def weibull(client, event):
    columns = "weibull_shape, weibull_scale, weibull_shape_lower, weibull_shape_upper"
    return client.sql(f"select {columns} from pair_profile('zedvax', '{event}')").fetchall()[0]


@pytest.mark.parametrize("event", ["early", "late"])
def test_the_weibull_fit_agrees_with_scipy(client, event):
    days = ONSET_DAYS[event] + 0.5
    shape, _, scale = weibull_min.fit(days, floc=0)
    information = approx_hess(
        np.log([shape, scale]), lambda x: weibull_min.nnlf((np.exp(x[0]), 0, np.exp(x[1])), days)
    )
    margin = 1.959964 * np.sqrt(np.linalg.inv(information)[0, 0])
    expected = shape, scale, shape * np.exp(-margin), shape * np.exp(margin)
    assert weibull(client, event) == approx(expected, rel=5e-4)


def test_onsets_that_are_all_alike_have_no_fit(client):
    assert weibull(client, "same day") == (None,) * 4
