"""Each question about a watched pair, against a hand calculation or another library."""

from datetime import date

import numpy as np
import pandas as pd
import pytest
from scipy.stats import gamma
from statsmodels.stats.contingency_tables import StratifiedTable, Table2x2

from crafted_data import FORMULA, MIXED

WARFARIN = "dataset = 'mixed' and drug = 'warfarin' and event = 'bleeding'"
REPORTS = MIXED.groupby("report_id").agg(
    age=("age", "first"),
    sex=("sex", "first"),
    date=("date", "first"),
    warfarin=("drug", lambda drugs: "warfarin" in set(drugs)),
    apixaban=("drug", lambda drugs: "apixaban" in set(drugs)),
    aspirin=("drug", lambda drugs: "aspirin" in set(drugs)),
    bled=("event", lambda events: set(events) != {"rash"}),
)


def cells(reports):
    drug, event = reports.warfarin, reports.bled
    return np.array([[(d & e).sum() for e in (event, ~event)] for d in (drug, ~drug)])


def odds_ratio(reports):
    table = Table2x2(cells(reports))
    return (table.oddsratio, *table.oddsratio_confint())


def test_trend_is_cumulative_and_its_limits_match_scipy(crafted):
    trend = crafted.frame(f"from signal_trends where {WARFARIN} order by period_end")
    assert list(trend.period_end) == list(pd.date_range("2020", "2022", freq="QE"))
    signalled = []
    for row in trend.itertuples():
        table = cells(REPORTS[REPORTS.date <= row.period_end])
        expected = table[0].sum() * table[:, 0].sum() / table.sum()
        limits = np.log2(gamma.ppf([0.025, 0.975], table[0, 0] + 0.5) / (expected + 0.5))
        assert (row.n_both, row.n_total) == (table[0, 0], table.sum())
        assert [row.ic_lower, row.ic_upper] == pytest.approx(limits, abs=1e-6)
        signalled += [row.period_end] if limits[0] > 0 else []
    assert set(trend.first_ic_signal) == {signalled[0]}


def test_a_follow_up_stays_in_the_period_when_its_case_arrived(crafted):
    assert crafted.rows("""
        select period_end, n_new, n_both from signal_trends where dataset = 'faers' order by 1
    """) == [(date(2024, 3, 31), 4, 4), (date(2024, 6, 30), 1, 5)]


def test_a_report_dated_by_year_counts_from_the_end_of_that_year(crafted):
    query = "select period_end, n_both, n_total from signal_trends where drug = ?"
    # The undated report is in no period.
    assert crafted.rows(query, FORMULA) == [(date(2020, 12, 31), 9, 87)]


def test_rotashield_first_signals_in_february_1999(new_warehouse, public):
    warehouse = new_warehouse({"vaers": public / "data/vaers"})
    warehouse.build("+signal_trends", vars={"trend_period": "month"})
    assert warehouse.rows("""
        select period_end, n_both, round(ic_lower, 2) from signal_trends
        where drug = 'rotavirus (rotashield)' and event = 'intussusception'
            and period_end = first_ic_signal
    """) == [(date(1999, 2, 28), 3, 0.74)]


@pytest.mark.parametrize(
    ("value", "chosen"), [("all", REPORTS), ("F", REPORTS.query("sex == 'F'"))]
)
def test_mantel_haenszel_matches_statsmodels(crafted, value, chosen):
    strata = chosen.groupby(["age", "sex", chosen.date.dt.year], dropna=False)
    pooled = StratifiedTable([cells(stratum) for _, stratum in strata])
    [row] = crafted.rows(
        f"""select ror_adjusted, ror_adjusted_lower, ror_adjusted_upper, ror, ror_lower, ror_upper
        from signal_subgroups where {WARFARIN} and value = ?""",
        value,
    )
    adjusted = (pooled.oddsratio_pooled, *pooled.oddsratio_pooled_confint())
    assert row == pytest.approx((*adjusted, *odds_ratio(chosen)), rel=1e-9)


def test_a_subgroup_is_contrasted_with_the_other_known_values(crafted):
    own, rest = (Table2x2(cells(REPORTS.query(q))) for q in ("age == 30", "age >= 70"))
    margin = 1.959964 * np.hypot(own.log_oddsratio_se, rest.log_oddsratio_se)
    assert crafted.rows(f"""
        select ror_ratio_lower, ror_ratio, ror_ratio_upper from signal_subgroups
        where {WARFARIN} and value = '18-44 years'
    """) == [pytest.approx(own.oddsratio / rest.oddsratio * np.exp([-margin, 0, margin]))]


@pytest.mark.parametrize(
    ("comparator", "other"), [("anticoagulants", "apixaban"), ("aspirin", "aspirin")]
)
def test_an_active_comparator_replaces_the_whole_database(crafted, comparator, other):
    query = f"""
        select ror, ror_lower, ror_upper from active_comparator_signals
        where {WARFARIN} and comparator = ?
    """
    expected = odds_ratio(REPORTS[REPORTS.warfarin | REPORTS[other]])
    assert crafted.rows(query, comparator) == [pytest.approx(expected)]


@pytest.mark.parametrize(("drug", "other"), [("druga", "drugb"), ("drugb", "druga")])
def test_omega_matches_the_worked_example_either_way_round(crafted, drug, other):
    query = """
        select n_together, n_together_with_event, expected, omega, omega_lower, is_omega_signal
        from drug_interactions where drug = ? and other_drug = ?
    """
    assert crafted.rows(query, drug, other) == [
        pytest.approx((100, 12, 3.9602, 1.4868, 0.5566, True), abs=1e-4)
    ]


def test_a_drug_that_is_never_reported_alone_has_no_omega(crafted):
    assert crafted.rows("""
        select omega, is_omega_signal from drug_interactions
        where drug = 'druga' and other_drug = 'inseparable'
    """) == [(None, False)]


def test_co_reported_drugs_include_concomitant_ones(crafted):
    assert crafted.rows("""
        select other_drug, n_reports, n_suspected, share, share_of_all_reports
        from co_reported_drugs where drug = 'druga'
    """) == [("drugb", 12, 0, 12 / 14, 200 / 1300), ("inseparable", 12, 0, 12 / 14, 100 / 1300)]


def test_case_details_come_from_the_watched_drug_alone(crafted):
    assert crafted.rows("""
        select report_id, onset_days, is_dechallenge_positive, is_rechallenge_positive,
            is_event_the_indication
        from signal_cases where dataset = 'faers' order by report_id
    """) == [
        ("12", 10, True, True, True),
        ("21", 30, True, None, False),
        ("31", -10, False, False, None),
        ("41", None, None, None, None),
        ("51", None, None, None, True),
    ]


def test_profile_shows_the_share_of_reports_where_the_event_is_the_indication(crafted):
    expected = {
        "n_both": 5,
        "share_event_is_indication": 0.4,
        "n_with_indication": 3,
        "median_days_to_report": (14 + 21) / 2,
        "share_serious": 0.4,
        "share_fatal": 0.2,
        "n_with_onset": 2,
        "n_onset_before_start": 1,
        "onset_days_q1": 15,
        "onset_days_median": 20,
        "n_dechallenge_positive": 2,
        "n_dechallenge_negative": 1,
        "n_rechallenge_positive": 1,
    }
    columns = ", ".join(expected)
    assert crafted.one(f"select {columns} from signal_profiles where dataset = 'faers'") == expected


def test_the_planted_interaction_is_the_strongest_in_the_demo(demo):
    assert demo.rows("""
        select drug, other_drug, event, is_omega_signal from drug_interactions
        order by omega_lower desc nulls last limit 1
    """) == [("simvastatin", "clarithromycin", "rhabdomyolysis", True)]


def test_the_planted_subgroup_effect_is_the_strongest_in_the_demo(demo):
    assert demo.rows("""
        select drug, event, value, is_stronger_than_rest from signal_subgroups
        order by ror_ratio_lower desc nulls last limit 1
    """) == [("zolpidem", "somnambulism", "F", True)]
