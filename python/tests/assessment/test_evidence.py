import pytest

from crafted_data import FORMULA


def verdicts(warehouse, drug, outcome, source="evidence where drug = ? and outcome = ?"):
    return dict(warehouse.rows(f"select dataset, verdict from {source}", drug, outcome))


def test_all_three_sources_support_warfarin_and_bleeding(demo):
    assert verdicts(demo, "warfarin", "bleeding") == {
        "faers": "signal",
        "vaers": "too few",
        "ehr_60d": "signal",
        "notes": "cases only",
    }


def test_a_note_counts_once_for_a_group_of_drugs(demo):
    taken = demo.frame("""
        select note_id, drug from note_drugs inner join screened_notes using (note_id)
        where is_suspected
    """)
    on_either = taken[taken.drug.isin(["aspirin", "clopidogrel"])].note_id
    assert demo.rows("""
        select n_cases, estimate from evidence
        where (drug, outcome, dataset) = ('antiplatelets', 'bleeding', 'notes')
    """) == [(on_either.nunique(), None)]


def test_the_planted_reporting_artefact_signals_in_reports_alone(demo):
    found = verdicts(demo, "ranitidine", "bladder cancer")
    assert (found["faers"], found["ehr_60d"]) == ("signal", "too few")
    assert [dataset for dataset in found if found[dataset] in ("signal", "cases only")] == ["faers"]


@pytest.mark.parametrize(
    ("drug", "outcome", "dataset", "verdict"),
    [
        ("warfarin", "bleeding", "mixed", "signal"),
        ("aspirin", "bleeding", "mixed", "no signal"),
        # No case where 9 * 61 / 88 = 6.2 were expected, and none where 9 * 2 / 88 = 0.2 were.
        (FORMULA, "bleeding", "hostile", "no signal"),
        (FORMULA, "epistaxis", "hostile", "too few"),
        ("filler", "epistaxis", "hostile", "too few"),
        ("warfarin", "bleeding", "faers", "too few"),
    ],
)
def test_too_few_is_told_from_no_signal(crafted, drug, outcome, dataset, verdict):
    assert verdicts(crafted, drug, outcome, "pair_evidence(?, ?)")[dataset] == verdict


def test_evidence_repeats_each_sources_own_score(demo):
    pair = "drug = 'dabigatran' and event = 'bleeding'"
    expected = demo.rows(f"""
        select dataset, n_both, ic_adjusted_lower from group_signals
        where {pair} and dataset = 'faers'
        union all
        select dataset, n_risk, ic_delta_lower from self_controlled_group_signals where {pair}
        order by 1
    """)
    scored = "select dataset, n_cases, estimate_lower from {} estimate is not null order by 1"
    assert len(expected) == 2
    for source in (
        "evidence where drug = 'dabigatran' and outcome = 'bleeding' and",
        "pair_evidence('Pradaxa', 'Bleeding') where",
    ):
        assert demo.rows(scored.format(source)) == expected


def test_a_code_answers_to_its_own_spelling_and_to_its_description(demo):
    query = "select matched_as, n_cases from pair_evidence('warfarin', ?) where dataset = 'ehr_60d'"
    [(code, n_cases)] = demo.rows(query, "Gastrointestinal haemorrhage")
    assert code == "J68.."
    assert demo.rows(query, code) == [(code, n_cases)]


def test_a_term_meets_a_description_in_the_other_spelling(new_warehouse):
    files = {
        "reports/own.csv": "report_id,drug,event\n1,warfarin,Oedema\n2,aspirin,rash",
        "ehr/patients.csv": "patient_id\n1",
        "ehr/prescriptions.csv": "patient_id,date,drug\n1,2020-01-01,warfarin",
        "ehr/events.csv": "patient_id,date,code,code_system,description\n1,2020-01-05,E1,own,Edema",
        "definitions/watchlist.csv": "drug,event\nwarfarin,oedema",
    }
    assert new_warehouse(files).build("+evidence").rows(
        "select dataset, matched_as, n_cases from evidence where outcome = 'oedema' order by 1"
    ) == [("ehr_60d", "E1", 1), ("own", "oedema", 1)]


def test_a_drug_with_no_event_is_watched_for_its_strongest_signals(crafted):
    watched = crafted.rows("select event from watchlist where drug = 'warfarin' order by 1")
    assert watched == [
        ("bleeding",),
        ("epistaxis",),
        ("gastrointestinal hemorrhage",),
        ("melaena",),
    ]


def test_an_event_with_no_drug_is_watched_for_the_drugs_that_signal(crafted):
    signals = crafted.rows(
        "select dataset, drug from signals where event = 'melaena' and ic_adjusted_lower > 0"
    )
    watched = crafted.rows("select dataset, drug from watchlist where event = 'melaena'")
    assert signals and sorted(watched) == sorted(signals)


def test_a_watchlist_line_that_matches_nothing_is_named(crafted):
    assert crafted.rows("select drug, problem, nearest from watchlist_problems order by all") == [
        ("aspirin", "no dataset has the event melena", "melaena"),
        ("druga", "no dataset has both", None),
        ("filler", "no dataset has the comparator anticoagulant", "anticoagulants"),
        ("warfrin", "no dataset has the drug warfrin", "warfarin"),
        (None, "no dataset has the event epistaxsis", "epistaxis"),
    ]
    log = (crafted.root / "logs/dbt.log").read_text()
    assert "no dataset has the drug warfrin. The nearest name is warfarin." in log


@pytest.mark.parametrize(
    ("drug", "outcome", "design", "verdict"),
    [
        ("rivaroxaban", "gastrointestinal bleeding", "cohort against anticoagulants", "signal"),
        # It is safer than the other anticoagulants, but they cause bleeding too.
        ("apixaban", "gastrointestinal bleeding", "case series", "signal"),
        # An indication, which a case series would take for an effect.
        ("sertraline", "depression", "self-controlled screen", "no signal"),
    ],
)
def test_health_records_speak_through_their_best_design(demo, drug, outcome, design, verdict):
    query = "select design, verdict from pair_evidence(?, ?) where source = 'health records'"
    assert demo.rows(query, drug, outcome) == [(design, verdict)]
