"""`disproportionality`, and the restrictions that the analysts' macros share."""

import duckdb
import pandas as pd
import pytest

from analysis_data import FILTERED, SUSPECTED, WHOLE

COUNTS = "n_both, n_drug, n_event, n_total"
WITHOUT_REGRESSION = "(from signal_sensitivity where analysis_number < 10)"
NOT_EBGM = "columns(lambda c: c not like '%ebgm%')"


def assert_same(client, asked, built):
    left, right = (client.sql(f"from ({query}) order by all").df() for query in (asked, built))
    assert len(right) > 0
    pd.testing.assert_frame_equal(left, right, rtol=1e-5, atol=1e-5)


def counts(population, exposed, event="ileus"):
    reports, exposed = set(population.report_id), set(exposed.report_id)
    cases = reports & set(WHOLE[WHOLE.event == event].report_id)
    return [(len(cases & exposed), len(reports & exposed), len(cases), len(reports))]


@pytest.mark.parametrize(
    ("arguments", "rows"),
    [
        ("drug := 'DrugA'", "drug = 'druga'"),
        ("drug := 'drug 7'", "drug = 'drug 7'"),
        ("event := 'event 9'", "event = 'event 9'"),
        ("drug := 'druga', event := 'ileus', dataset := 'Whole'", None),
    ],
)
def test_unrestricted_it_equals_signals(client, arguments, rows):
    rows = rows or "drug = 'druga' and event = 'ileus' and dataset = 'whole'"
    assert_same(client, f"from disproportionality({arguments})", f"from signals where {rows}")
    # Those were the stored counts. A restriction that keeps every report has them counted afresh.
    assert_same(
        client,
        f"select {NOT_EBGM} from disproportionality({arguments}, without_features := [])",
        f"select {NOT_EBGM} from signals where {rows}",
    )


def test_groups_equal_group_signals(client):
    assert_same(
        client,
        "from disproportionality(drug := 'first two', event := 'aches')",
        "select * exclude (drug_level, event_level) from group_signals "
        "where drug = 'first two' and event = 'aches'",
    )


@pytest.mark.parametrize("dataset", FILTERED)
def test_restricted_it_equals_a_build_from_the_filtered_file(client, dataset):
    side, name = ("drug", "druga") if int(dataset[-1]) % 2 else ("event", "ileus")
    columns = "columns(lambda c: c != 'dataset' and c not like '%ebgm%')"
    assert_same(
        client,
        f"select {columns} from disproportionality({side} := '{name}', dataset := 'whole', "
        f"{FILTERED[dataset][0]})",
        f"select {columns} from signals where dataset = '{dataset}' and {side} = '{name}'",
    )


@pytest.mark.parametrize(
    ("macro", "table", "dataset"),
    [
        ("pair_trend", "signal_trends", "filtered_5"),
        ("pair_subgroups", "signal_subgroups", "filtered_0"),
        ("pair_profile", "signal_profiles", "filtered_11"),
        ("pair_characteristics", "signal_characteristics", "filtered_1"),
        ("pair_sensitivity", WITHOUT_REGRESSION, "filtered_2"),
        ("pair_sensitivity", WITHOUT_REGRESSION, "filtered_5"),
        ("pair_co_reported_drugs", "co_reported_drugs", "filtered_5"),
        ("pair_interactions", "drug_interactions", "filtered_3"),
    ],
)
def test_the_pair_macros_do_too(client, macro, table, dataset):
    asked = f"{macro}('druga', 'ileus', dataset := 'whole', {FILTERED[dataset][0]})"
    assert_same(
        client,
        f"select * exclude (dataset) from {asked}",
        f"select * exclude (dataset) from {table} where dataset = '{dataset}' and drug = 'druga'",
    )


PRIMARY = WHOLE[WHOLE.role == "PS"]
DRUG_A = SUSPECTED[SUSPECTED.drug == "druga"]
CONCOMITANT = WHOLE[WHOLE.role == "C"]


@pytest.mark.parametrize(
    ("restrictions", "population", "exposed"),
    [
        (
            "received_from := '2020-01-01', without_features := ['sex=M'], roles := ['PS']",
            PRIMARY[(PRIMARY.date >= "2020") & (PRIMARY.sex != "M")],
            PRIMARY[PRIMARY.drug == "druga"],
        ),
        ("without_features := ['reporter=lawyer']", WHOLE[WHOLE.reporter != "lawyer"], DRUG_A),
        ("roles := ['C']", CONCOMITANT, CONCOMITANT[CONCOMITANT.drug == "druga"]),
        ("route := 'oral'", WHOLE, DRUG_A[DRUG_A.route == "oral"]),
    ],
)
def test_key_features_of_and_select_reports_take_the_restrictions(
    client, restrictions, population, exposed
):
    arguments = f"drug := 'druga', dataset := 'whole', {restrictions}"
    [(n_both, n_drug, n_event, n_total)] = counts(population, exposed)
    assert client.sql(
        "select subset_with, subset_without, comparator_with, comparator_without "
        f"from key_features_of({arguments}, only_key := false) "
        "where covariate = 'event' and value = 'ileus'"
    ).fetchall() == [
        (n_both, n_drug - n_both, n_event - n_both, n_total - n_drug - n_event + n_both)
    ]
    listed = client.sql(f"select report_id::int from select_reports({arguments})").fetchall()
    assert {number for (number,) in listed} == set(population.report_id) & set(exposed.report_id)


def test_a_comparator_of_key_features_has_the_given_role(client):
    rivals = PRIMARY[PRIMARY.drug == "drugb"]
    assert client.sql("""
        select distinct comparator_with + comparator_without from key_features_of(
            drug := 'druga', versus_drug := 'drugb', roles := ['PS'], dataset := 'whole',
            only_key := false
        ) where covariate = 'event'
    """).fetchall() == [(rivals.report_id.nunique(),)]


@pytest.mark.parametrize(
    ("restriction", "n_reports"),
    [
        ("features := ['reporter=ward nurse']", 6),
        ("features := ['reporter=ward nurse', 'reporter=carer', 'year=1999']", 5),
        ("features := ['reporter=carer', 'year=1999']", 1),
        ("without_features := ['reporter=carer', 'year=1998']", 4),
    ],
)
def test_a_feature_is_found_in_any_spelling_and_in_a_file_s_own_column(
    client, restriction, n_reports
):
    call = f"disproportionality(drug := 'respelled', {restriction})"
    assert client.sql(f"select n_total from {call}").fetchall() == [(n_reports,)]


def test_a_comparator_a_route_and_a_concomitant_role(client):
    def asked(arguments):
        pair = "drug := 'druga', event := 'ileus', dataset := 'whole'"
        call = f"disproportionality({pair}, {arguments})"
        return client.sql(f"select {COUNTS} from {call}").fetchall()

    exposed = SUSPECTED[SUSPECTED.drug == "druga"]
    both = SUSPECTED[SUSPECTED.drug.isin(["druga", "drugc"])]
    assert asked("versus_drug := 'drugc'") == counts(both, exposed)
    assert asked("route := 'Oral'") == counts(WHOLE, exposed[exposed.route == "oral"])
    assert asked("route := 'oral', versus_drug := 'druga'") == counts(
        exposed, exposed[exposed.route == "oral"]
    )
    assert asked("roles := ['PS', 'SS', 'c']") == counts(WHOLE, WHOLE[WHOLE.drug == "druga"])


@pytest.mark.parametrize(
    "call",
    [
        "disproportionality(product := 'COUMADIN', event := 'melaena')",
        "disproportionality(drug := 'warfarin', product := 'Coumadin', event := 'melaena')",
        "pair_sensitivity('warfarin', 'melaena', product := 'Coumadin') limit 1",
    ],
)
def test_a_product_narrows_the_drug(client, call):
    assert client.sql(f"select {COUNTS} from {call}").fetchall() == [(3, 12, 10, 59)]


def test_a_product_chooses_reports_without_a_drug(client):
    call = "select_reports(product := 'Coumadin', event := 'melaena')"
    assert client.sql(f"select count(*) from {call}").fetchall() == [(3,)]
    assert client.sql(
        "select is_defining from key_features_of(product := 'Coumadin', only_key := false) "
        "where value = 'warfarin'"
    ).fetchall() == [(True,)]


def test_restrictions_alone_list_their_population(client):
    call = "select_reports(dataset := 'whole', received_from := '2021-01-01')"
    expected = WHOLE.report_id[WHOLE.date >= "2021"].nunique()
    assert client.sql(f"select count(*) from {call}").fetchall() == [(expected,)]


def test_ebgm_is_withheld_from_a_population_that_its_prior_was_not_fitted_to(client):
    query = "select count(ebgm) > 0 from disproportionality(drug := 'drug 7'{})"
    assert client.sql(query.format("")).fetchall() == [(True,)]
    assert client.sql(query.format(", without_features := ['drug=drug 8']")).fetchall() == [
        (False,)
    ]


def test_the_flow_ends_at_the_cases(client):
    women = WHOLE[WHOLE.sex == "F"]
    [(n_both, n_drug, _, n_total)] = counts(women, SUSPECTED[SUSPECTED.drug == "druga"])
    assert client.sql(
        "select step, reports_removed, reports_left "
        "from pair_flow('druga', 'ileus', features := ['sex=F'], dataset := 'whole')"
    ).fetchall()[-3:] == [
        ("lacks the features", 2500 - n_total, n_total),
        ("without the drug", n_total - n_drug, n_drug),
        ("without the event", n_drug - n_both, n_both),
    ]


def test_the_flow_has_a_step_for_a_comparator(client):
    compared = SUSPECTED[SUSPECTED.drug.isin(["druga", "drugc"])]
    [(n_both, n_drug, _, n_total)] = counts(compared, DRUG_A)
    assert client.sql(
        "select step, reports_left "
        "from pair_flow('druga', 'ileus', versus_drug := 'drugc', dataset := 'whole')"
    ).fetchall()[-3:] == [
        ("without the drug or its comparator", n_total),
        ("without the drug", n_drug),
        ("without the event", n_both),
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("event := 'ileas'", "argument event .*nearest are: ileus"),
        ("versus_drug := 'drugbb'", "argument versus_drug .*nearest are: drugb"),
        ("features := ['reporter=physican']", "argument features .*Nearest: reporter=physician"),
        ("without_features := ['sex=Q']", "argument without_features .*Nearest: sex="),
        ("received_from := '01/02/2020'", "argument received_from .*not a date"),
        ("received_to := '2020-02-30'", "argument received_to .*not a date"),
        ("received_from := '2021-01-01', received_to := '2020-01-01'", "is after received_to"),
        ("received_from := '2030-01-01'", "argument received_from .*received from 20"),
        ("indication := 'astma'", "argument indication .*nearest are: asthma"),
        ("route := 'orally'", "argument route .*nearest are: oral"),
        ("roles := ['primary']", "argument roles .*PS, SS, I, C, DN"),
        ("dataset := 'hole'", "argument dataset .*whole"),
        ("features := ['sex=F'], without_features := ['sex=F']", "leave no report: features :="),
        ("versus_drug := 'druga'", "no report that has versus_drug"),
        ("indication := 'x'' or ''1''=''1'", "argument indication .*x' or '1'='1"),
    ],
)
def test_bad_input_is_an_error_that_names_its_argument(client, arguments, message):
    with pytest.raises(duckdb.InvalidInputException, match=message):
        client.sql(f"from disproportionality(drug := 'druga', {arguments})").fetchall()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("disproportionality()", "Give a drug, an event or both"),
        ("disproportionality(product := 'coumadine')", "argument product .*are: coumadin"),
        ("disproportionality(drug := 'other', product := 'Coumadin')", "drug has no product"),
        ("pair_trend('other', 'melaena', product := 'Coumadin')", "drug has no product"),
        ("pair_trend('druga', 'ileus', roles := ['X'])", "argument roles"),
        ("key_features_of(drug := 'druga', indication := 'astma')", "argument indication"),
        ("key_features_of(event := 'ileus', route := 'oral')", "route .*needs a drug"),
        ("select_reports(drug := 'druga', without_features := ['sex=Q'])", "without_features"),
        ("pair_flow('druga', 'ileus', versus_drug := 'drugbb')", "argument versus_drug"),
        # Other datasets have women, but not the one that has this drug.
        ("pair_trend('colchicine', 'ileus', features := ['sex=F'])", "leave no report"),
        ("disproportionality(drug := 'colchicine', features := ['sex=F'])", "leave no report"),
    ],
)
def test_the_other_macros_refuse_alike(client, call, message):
    with pytest.raises(duckdb.InvalidInputException, match=message):
        client.sql(f"from {call}").fetchall()
