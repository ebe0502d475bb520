"""A handful of patients, with every answer worked out by hand."""

import shutil
from datetime import date, timedelta

import duckdb
import pytest
from pytest import approx


def day(n):
    return date(2020, 1, 1) + timedelta(n)


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


# Patient d is away from day 6 to day 19, and e joins too late to be a new user.
PERIODS = [
    *((patient, -2000, 900) for patient in ("a", "b", "007")),
    *(("d", -100, 5), ("d", 20, 400), ("d", 300, 900), ("e", -10, 900)),
]
PRESCRIPTIONS = [
    *(("a", 0, "Coumadin", 10), ("a", 0, "warfarin", 10), ("a", 200, "WARFARIN", 10)),
    *(("b", 0, "warfarin", 100), ("b", 10, "apixaban", ""), ("007", 0, "apixaban", "")),
    *(("d", 0, "amoxicillin", ""), ("e", 0, "amoxicillin", ""), ("7", 0, "warfarin", "")),
]
EVENTS = [
    *(("a", n, f"day{n}", "local", "") for n in (-1, 0, 1, 39, 40, 60, 61, 200, 260, 261)),
    ("a", 5, "J681.", "Read", "Melaena"),
    ("a", 6, "J681.11", "read v2", "Melaena"),
    ("a", 7, "J680.", "Read", "Haematemesis"),
    ("b", 20, "J681.", "Read", "Melaena"),
    ("b", -20, "J681.", "Read", "Melaena"),
    ("007", 5, "G30..", "Read", "Heart attack"),
    ("007", 5, "g30..", "Read", ""),
    ("007", 5, "0389", "ICD-9", ""),
    ("007", 5, "G30", "ICD-10", "Alzheimer's disease"),
    ("007", 5, "K92.2", "ICD10", ""),
    ("007", 6, "K92.2", "ICD10", ""),
    ("007", 7, "k922", "ICD-10-CM", ""),
    ("007", 5, "431855005", "SNOMED CT", ""),
    ("007", 5, "V10.0", "icd9", ""),
    ("007", 5, "V10.0", "icd10", ""),
    ("d", 10, "H33..", "Read", "Asthma"),
    ("d", 25, "R021.", "Read", "Rash"),
    ("e", 25, "R021.", "Read", "Rash"),
    ("e", 25, "NULL", "Read", ""),
]
FILES = {
    "ehr/patients.csv": table(
        "patient_id,birth_year,sex,start_date,end_date",
        [(patient, 1950, "F", day(first), day(last)) for patient, first, last in PERIODS],
    ),
    "ehr/prescriptions.csv": table(
        "Patient ID,Date,Drug,days_supply", [(p, day(n), *rest) for p, n, *rest in PRESCRIPTIONS]
    )
    + "a,soon,warfarin,\n,2020-01-01,warfarin,\n",
    "ehr/events.csv": table(
        "patient_id,date,code,code_system,description",
        [(p, day(n), *rest) for p, n, *rest in EVENTS],
    ),
    "definitions/groups.csv": "group,kind,member,code_system\n"
    "heart,event,G3...,\nstroke,event,431,icd9\nsepsis,event,038,\nskin,event,RASH,\n",
    "definitions/known_effects.csv": "drug,effect,event\n"
    "Coumadin,bleeding,J681.\nCoumadin,bleeding,haematemesis\nCoumadin,rash,R021.\n"
    "unobtainium,rash,R021.\n",
    "definitions/reference_pairs.csv": "drug,outcome,label\n"
    "warfarin,Gastrointestinal bleeding,1\nwarfarin,skin,0\napixaban,G30..,0\napixaban,g30..,1\n",
}


@pytest.fixture(scope="module")
def practice(new_warehouse):
    warehouse = new_warehouse(FILES)
    process = warehouse.dbt(
        *("run", "--select", "+path:models/marts/ehr", "+path:models/marts/roc"),
        *("+rejected_rows", "+drug_name_map", "+signals", "+group_signals"),
        vars={"ehr_windows": ["ever", "on_treatment", "40-61"], "washout_days": 30},
    )
    assert process.returncode == 0, process.stdout[-6000:]
    warehouse.log = process.stdout
    return warehouse


@pytest.mark.parametrize(
    ("dataset", "days"),
    [
        ("ehr_60d", [1, 39, 40, 60, 260]),
        ("ehr_ever", [1, 39, 40, 60, 61, 200, 260, 261]),
        ("ehr_on_treatment", [1, 39]),
        ("ehr_40_61d", [40, 60, 61, 260, 261]),
    ],
)
def test_the_edges_of_each_window(practice, dataset, days):
    found = practice.rows(
        "select event from signals where dataset = ? and event like 'day%'", dataset
    )
    assert sorted(int(event[3:]) for (event,) in found) == days


def test_people_count_once_and_two_who_start_on_one_day_are_two(practice):
    assert practice.rows("""
        select n_both, n_drug, n_event, n_total, description, risk_per_1000 from signals
        where dataset = 'ehr_60d' and drug = 'warfarin' and event = 'J681.'
    """) == [(2, 2, 3, 6, "melaena", 1000)]


def test_codes_keep_their_case_and_zeros_and_have_levels(practice):
    assert dict(
        practice.rows("select event, level from clinical_codes where event not like 'day%'")
    ) == {
        **{"G30..": 3, "g30..": 3, "J680.": 4, "J681.": 4, "H33..": 3, "R021.": 4, "0389": 4},
        **{"G30": 3, "K92.2": 4, "431855005": None, "V10.0 (icd9)": 4, "V10.0 (icd10)": 4},
    }


def test_an_icd_code_with_no_description_takes_its_publishers(practice):
    described = dict(practice.rows("select event, description from clinical_codes"))
    assert described["K92.2"] == "gastrointestinal haemorrhage, unspecified"
    assert described["0389"] == "unspecified septicemia"
    assert described["G30"] == "alzheimer's disease"
    assert practice.rows("select distinct description from group_signals where event = 'K92'") == [
        ("other diseases of digestive system",)
    ]


def test_a_patient_counts_once_in_a_rolled_up_code(practice):
    assert practice.rows("""
        select event_level, event, n_both from group_signals
        where dataset = 'ehr_60d' and drug = 'warfarin' and event_level != 'group' order by all
    """) == [
        ("read 1", "J....", 2),
        ("read 2", "J6...", 2),
        ("read 3", "J68..", 2),
        ("read 4", "J680.", 1),
        ("read 4", "J681.", 2),
    ]


def test_group_members_match_within_their_own_code_system(practice):
    assert practice.rows("""
        select distinct event_level, event from group_signals
        where drug = 'apixaban' and event_level not like 'read%' order by all
    """) == [
        *(("group", name) for name in ("bleeding", "gastrointestinal bleeding", "heart")),
        *(("group", name) for name in ("heart attack", "sepsis")),
        ("group", "upper gastrointestinal bleeding"),
        *(("icd10 3", name) for name in ("G30", "K92", "V10")),
        *(("icd9 3", name) for name in ("038", "V10")),
    ]


def test_a_drug_group_is_compared_with_other_drugs_only(practice):
    assert practice.rows("""
        select event, n_both, n_drug, n_event, n_total from group_signals
        where dataset = 'ehr_60d' and drug = 'anticoagulants' and event in ('bleeding', 'J681.')
            and event_level != 'read 4' order by all
    """) == [("J681.", 2, 3, 2, 5), ("bleeding", 3, 3, 3, 5)]


def test_self_controlled_counts(practice):
    row = practice.one("from self_controlled_signals where drug = 'warfarin' and event = 'J681.'")
    # Five starts are new. Three have melaena after, and two (both of patient b) the month before.
    assert (row["n_exposed"], row["n_risk"], row["n_month_before"]) == (2, 2, 1)
    assert (row["expected_risk"], row["expected_month_before"]) == approx((2 * 3 / 5, 2 * 2 / 5))
    # One patient is too few to raise the control ratio.
    assert (row["control_ratio"], 2 ** row["ic_delta"]) == approx((1, 2.5 / 1.7))


def test_only_new_users_under_observation_are_their_own_controls(practice):
    assert practice.rows(
        "select event, n_exposed, n_risk, expected_risk from self_controlled_signals "
        "where drug = 'amoxicillin'"
    ) == [("R021.", 1, 1, approx(1 / 5))]


def test_chronograph(practice):
    assert practice.rows("""
        select month, n_starters, observed, expected from chronograph
        where drug = 'warfarin' and event = 'J681.' and event_level = 'reported'
            and month between -1 and 2 order by month
    """) == [(-1, 2, 1, approx(0.8)), (0, 2, 0, 0), (1, 2, 2, approx(1.2)), (2, 2, 0, 0)]
    assert practice.rows("""
        select min(month), max(month), max(n_starters) from chronograph
        where drug = 'amoxicillin' and event = 'skin'
    """) == [(-4, 30, 1)]


def test_a_switcher_belongs_to_the_first_drug_unless_they_had_the_event_before(practice):
    assert practice.rows("""
        select drug, event, n_cases, n_exposed, comparator_cases, comparator_exposed
        from active_comparator_risks where event in ('J680.', 'J681.') and drug = 'warfarin'
        order by all
    """) == [("warfarin", "J680.", 1, 2, 0, 1), ("warfarin", "J681.", 1, 1, 0, 1)]


def test_every_signal_leads_back_to_its_patients_in_a_copy_of_the_file(practice, tmp_path):
    names = "dataset, drug, event, drug_level, event_level"
    with duckdb.connect(
        shutil.copy(practice.path, tmp_path / "copy.duckdb"), read_only=True
    ) as copy:
        listed = copy.sql(f"select {names}, count(*) from signal_patients group by all").fetchall()
        counted = copy.sql(f"""
            select {names}, n_both from group_signals
            union all select dataset, drug, event, 'reported', 'reported', n_both from signals
        """).fetchall()
    assert len(counted) > 100
    assert sorted(listed) == sorted(counted)


def test_unusable_rows_are_counted(practice):
    assert practice.rows("select reason from rejected_rows") == [
        ("date is not a full date",),
        ("patient_id is empty",),
    ]
    assert practice.rows(
        "select record_table, finding, n_rows from record_audit where is_rejected"
    ) == [
        ("events", "no code", 1),
        ("prescriptions", "no such patient", 1),
    ]


def test_prescribed_names_are_in_the_name_map(practice):
    assert practice.rows(
        "select name, n_reports from drug_name_map "
        "where dataset = 'ehr_60d' and ingredient = 'warfarin' order by 1"
    ) == [("coumadin", 1), ("warfarin", 2)]


def test_a_known_effect_is_one_positive_and_unseen_pairs_tie_last(practice):
    row = practice.one(
        "from roc_summary where dataset = 'ehr_60d' and drug = 'warfarin' and method = 'ror'"
    )
    # Of 16 observed events, three are codes of known effects. Bleeding has an ROR above the five
    # other events seen. Rash was never seen, and ties with the remaining eight.
    assert (row["n_positives"], row["n_negatives"]) == (2, 13)
    assert row["auc"] == approx((1 + 4 / 13) / 2)


def test_a_known_effect_of_an_absent_drug_is_reported(practice):
    assert "in no dataset: unobtainium" in practice.log
    assert practice.rows("""
        select drug, effect, status from known_effect_detections
        where dataset = 'ehr_60d' and method = 'ror' order by all
    """) == [
        ("unobtainium", "rash", "drug in no dataset"),
        ("warfarin", "bleeding", "no signal"),
        ("warfarin", "rash", "never seen together"),
    ]


def test_a_reference_outcome_is_a_group_or_a_code(practice):
    assert practice.rows(
        "select outcome, status from reference_pair_scores where dataset = 'ehr_60d' order by all"
    ) == [
        ("G30..", "seen"),
        ("g30..", "seen"),
        ("gastrointestinal bleeding", "seen"),
        ("skin", "never seen together"),
    ]


def test_ids_that_match_no_patient_stop_the_build(new_warehouse):
    rows = [(f"0{n}", day(0), "warfarin") for n in range(20)]
    warehouse = new_warehouse(
        FILES | {"ehr/prescriptions.csv": table("patient_id,date,drug", rows)}
    )
    process = warehouse.dbt("run", "--select", "+core_patients")
    assert process.returncode
    assert "20 of 20 rows of prescriptions: no such patient. Are its ids" in process.stdout
