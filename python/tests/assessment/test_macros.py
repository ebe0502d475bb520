"""Analysts' macros, in a plain read-only client on a renamed copy of the warehouse."""

import shutil

import duckdb
import pandas as pd
import pytest


@pytest.fixture(scope="module")
def client(crafted, tmp_path_factory):
    copy = shutil.copyfile(crafted.path, tmp_path_factory.mktemp("copy") / "renamed.duckdb")
    with duckdb.connect(copy, read_only=True, config={"enable_external_access": False}) as client:
        yield client


@pytest.mark.parametrize(
    ("macro", "table"),
    [
        ("pair_trend", "signal_trends"),
        ("pair_subgroups", "signal_subgroups"),
        ("pair_active_comparator", "active_comparator_signals where comparator != 'aspirin'"),
        ("pair_interactions", "drug_interactions"),
        ("pair_co_reported_drugs", "co_reported_drugs"),
        ("pair_profile", "signal_profiles"),
        ("pair_cases", "signal_cases"),
    ],
)
def test_a_macro_takes_any_spelling_and_agrees_with_its_table(client, macro, table):
    built = client.sql(
        f"from (from {table}) where drug = 'warfarin' and event = 'bleeding' order by all"
    ).df()
    columns = ", ".join(built.columns)
    asked = client.sql(f"select {columns} from {macro}(' COUMADIN', 'Bleeding') order by all").df()
    assert len(built) > 0
    pd.testing.assert_frame_equal(asked, built)


def test_an_unwatched_pair_ends_its_trend_at_its_row_of_signals(client):
    scores = "n_both, n_drug, n_event, n_total, ror_lower, prr_upper, ic_lower"
    trend = f"select {scores} from pair_trend('aspirin', 'rash', period := 'Year')"
    signal = f"select {scores} from signals where drug = 'aspirin' and event = 'rash'"
    [_, last] = client.sql(trend).fetchall()
    assert last == pytest.approx(client.sql(signal).fetchall()[0], abs=1e-6)


def test_a_comparator_may_be_one_drug_under_its_brand(client):
    query = "select comparator, ror from pair_active_comparator('warfarin', 'bleeding'{})"
    [(group, against_group)] = client.sql(query.format("")).fetchall()
    named = client.sql(query.format(", comparator_name := 'Eliquis'")).fetchall()
    assert (group, named) == ("anticoagulants", [("apixaban", against_group)])


def test_the_line_listing_shows_each_case_whole(client):
    assert client.sql("""
        select suspect_drugs, other_drugs, events, indications
        from pair_cases('zoloft', 'depression') where report_id in ('21', '31')
    """).fetchall() == [
        ("sertraline", "lithium", "depression", None),
        ("sertraline", None, "depression", "anxiety"),
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("pair_cases('warfarn', 'rash')", 'drug or group called "warfarn".*: warfarin'),
        ("pair_trend('warfarin', 'Epistaksis')", 'called "epistaksis".*: epistaxis'),
        ("pair_trend('warfarin', 'rash', period := 'week')", "month, quarter, year"),
        (
            "pair_active_comparator('warfarin', 'rash', comparator_name := 'anticoagulant')",
            "nearest are: anticoagulants",
        ),
    ],
)
def test_a_misspelling_is_an_error_and_not_an_empty_answer(client, call, message):
    with pytest.raises(duckdb.InvalidInputException, match=message):
        client.sql(f"from {call}").fetchall()


def test_evidence_restricts_its_reports_and_no_other_source(demo):
    restriction = "features := ['sex=F'], dataset := 'faers'"
    evidence = "from pair_evidence('warfarin', 'bleeding'{}) where source {} 'reports'"
    assert demo.rows(
        "select n_cases, n_exposed, expected, estimate_lower, is_restricted "
        + evidence.format(f", {restriction}", "=")
    ) == [
        pytest.approx(row)
        for row in demo.rows(
            "select n_both, n_drug, expected_adjusted, ic_adjusted_lower, true "
            f"from disproportionality(drug := 'warfarin', event := 'bleeding', {restriction})"
        )
    ]
    others = demo.rows(evidence.format("", "!="))
    assert len(others) == 2
    assert demo.rows(evidence.format(f", {restriction}", "!=")) == others
