"""One name gives one set of reports, whichever way it is asked."""

import duckdb
import pytest

from warehouse import lines

# Each report's drugs, events, country and sex.
REPORTS = {
    "1": ("oxycodone;acetaminophen", "epistaxis", "US", "F"),
    "2": ("oxycodone;acetaminophen", "nausea", "US", "M"),
    "3": ("oxycodone", "epistaxis", "DE", "F"),
    "4": ("acetaminophen", "nausea", "DE", "F"),
    "5": ("warfarin", "epistaxis;nausea", "US", "F"),
    "6": ("warfarin;apixaban", "nausea", "FR", "M"),
    "7": ("apixaban", "rash", "US", "M"),
    "8": ("apixaban", "epistaxis", "US", "F"),
    "9": ("filler", "rash", "US", "F"),
}
# A drug and an event as typed, and the reports that have both.
PAIRS = [
    ("Coumadin", "Epistaxis", {"5", "6"}),
    ("warfarin sodium", "epistaxis [reported]", {"5"}),
    ("anticoagulants", "epistaxis", {"5", "6", "8"}),
    ("Percocet", "epistaxis", {"1", "2"}),
    ("oxycodone/acetaminophen", "NAUSEA [reported]", {"2"}),
]


@pytest.fixture(scope="module")
def warehouse(new_warehouse):
    rows = [
        f"{key},{drug},{event},{country},{sex}"
        for key, (drugs, events, country, sex) in REPORTS.items()
        for drug in drugs.split(";")
        for event in events.split(";")
    ]
    studies = [
        f"s{n}: {{subset: {{drug: {d}, event: '{e}'}}}}" for n, (d, e, _) in enumerate(PAIRS)
    ]
    return new_warehouse(
        {
            "reports/r.csv": lines("report_id,drug,event,country,sex", *rows),
            "definitions/groups.csv": lines(
                "group,kind,member", "epistaxis,event,epistaxis", "epistaxis,event,nausea"
            ),
            "definitions/watchlist.csv": lines("drug,event", *(f"{d},{e}" for d, e, _ in PAIRS)),
            "definitions/studies.yml": lines(
                *studies, "who: {subset: {country: USA, sex: female}}"
            ),
            "definitions/reference_pairs.csv": lines(
                "drug,outcome,label", "Coumadin,Epistaxis,1", "anticoagulants,rash,0"
            ),
        }
    ).build()


def ids(warehouse, query, *parameters):
    return {key for (key,) in warehouse.rows(f"select report_id from {query}", *parameters)}


@pytest.mark.parametrize("number", range(len(PAIRS)))
def test_every_entry_point_gives_the_same_reports(warehouse, number):
    drug, event, expected = PAIRS[number]
    named = f"drug := '{drug}', event := '{event}'"
    assert ids(warehouse, f"pair_cases('{drug}', '{event}')") == expected
    assert ids(warehouse, f"select_reports({named})") == expected
    features = f"['drug={drug}', 'event={event}']"
    assert ids(warehouse, f"select_reports(features := {features})") == expected
    study = "study_reports where study = ? and comparator is null"
    assert ids(warehouse, study, f"s{number}") == expected
    [labels] = warehouse.rows(f"select drug, event from pair_profile('{drug}', '{event}')")
    assert ids(warehouse, "signal_cases where drug = ? and event = ?", *labels) == expected
    sizes = [
        "select n_cases from evidence where drug = $1 and outcome = $2",
        f"select n_cases from pair_evidence('{drug}', '{event}') where drug = $1 and outcome = $2",
        f"""select max(subset_with + subset_without)
            from key_features_of({named}, only_key := false)
            where $1 != $2""",
    ]
    assert [warehouse.rows(sql, *labels) for sql in sizes] == [[(len(expected),)]] * 3


def test_roc_reads_names_as_the_rest_do(warehouse):
    scored = "select drug, ror from reference_pair_scores order by drug"
    # The cells are 1, 3, 1, 4 and, with a half added for the zero, 2, 0, 5, 2.
    assert warehouse.rows(scored) == [
        ("anticoagulants", pytest.approx(1 * 4 / (3 * 1))),
        ("warfarin", pytest.approx(2.5 * 2.5 / (0.5 * 5.5))),
    ]


def test_a_combination_is_scored_on_the_reports_with_all_of_it(warehouse):
    row = warehouse.one("from pair_evidence('percocet', 'nausea')")
    # Report 1 is among five women, of whom two have nausea. Report 2 is among three men, with two.
    assert (row["drug"], row["n_exposed"]) == ("acetaminophen + oxycodone", 2)
    assert row["expected"] == pytest.approx(2 / 6 + 2 / 3)


def test_a_covariate_is_spelled_alike_in_a_study_and_a_macro(warehouse):
    assert (
        ids(warehouse, "select_reports(features := ['country=USA', 'sex=female'])")
        == ids(warehouse, "study_reports where study = 'who' and comparator is null")
        == {"1", "5", "8", "9"}
    )
    assert ids(warehouse, "select_reports(features := ['country=Sweden', 'country=fra'])") == {"6"}


def test_a_brand_that_nothing_mentions_is_known(warehouse):
    assert ids(warehouse, "pair_cases('Eliquis', 'rash')") == {"7"}


@pytest.mark.parametrize("argument", ["report_ids := ['1', '10']", "report_query := 'select 10'"])
def test_an_unknown_id_is_an_error(warehouse, argument):
    with pytest.raises(duckdb.Error, match="No report has the id 10"):
        warehouse.rows(f"from select_reports({argument})")


def test_a_table_rebuilt_alone_attaches_nothing_to_the_wrong_report(warehouse, new_warehouse):
    copy = new_warehouse({"": warehouse.data})
    features = "from report_features where report_id != '1' order by all"
    rows = (copy.data / "reports/r.csv").read_text().splitlines()
    copy.write({"reports/r.csv": lines(*(row for row in rows if not row.startswith("1,")))})
    rebuilt = copy.build("stg_flat__cases", "core_cases")
    assert rebuilt.rows(features) == warehouse.rows(features)
    assert not ids(copy, "report_features where report_id = '1'")
