"""Versions, exports and duplicates, in one data folder. The simulated cases are synthetic."""

from dataclasses import replace
from datetime import date

import pytest

from faers_files import LEGACY, Quarter
from pvmart.report.privacy import shareable
from pvmart.simulate.copies import draw_cases, send_again
from pvmart.simulate.exports import as_json, as_r2, as_r3
from pvmart.simulate.reports import World
from report_exports import DASHBOARD, simulated

RESULTS = "+signals +possible_duplicates +reports +report_funnel +excluded_reports +report_drugs"
RESULTS += " +report_events +report_drug_uses +report_narratives"
FORMATS, CASES = simulated(400)
ORIGINALS = draw_cases(World(2000, 5000, seed=11), 4000, seed=11)
COPIES = send_again(ORIGINALS, 0.02, seed=11)
NULLIFIED = (
    '<subjectOf2><investigationCharacteristic><code code="3"/><value code="1"/>'
    "</investigationCharacteristic></subjectOf2></investigationEvent>"
)


def versions():
    first, second, third = CASES[:3]
    later = {"received": date(2025, 1, 1), "version": 2}
    r2 = "".join(as_r2([replace(second, **later)]))
    r3 = "".join(as_r3([replace(third, events=(), **later)], {}))
    return {
        "reports/e2b/a.xml": "".join(as_r2([replace(first, events=("new",), **later), first])),
        "reports/e2b/b.xml": "".join(as_r2([second, third])),
        "reports/e2b/c.xml": r2.replace(
            "<patient>", "<casenullification>1</casenullification><patient>"
        ),
        "reports/e2b/d.xml": r3.replace("</investigationEvent>", NULLIFIED),
        "reports/own/q1.csv": "report_id,version,date,drug,event,fatal,reporter,ward\n"
        "A,9,2025-01-10,warfarin,Infarction,yes,MD,east\nB,1,2025-01-11,aspirin,Rash,no,LW,east\n"
        "C,1,2025-01-11,aspirin,Rash,no,LW,east\n",
        "reports/own/q2.csv": "report_id,version,date,drug,event,fatal,reporter,narrative\n"
        "A,10,2025-04-10,apixaban,Dyspepsia,no,MD,Felt sick\n",
        "reports/dashboard.csv": DASHBOARD,
        "definitions/files.yml": "reports/own: {narratives: true}",
        "definitions/excluded_cases.csv": "case_id,dataset\nC,own\nB,other\n",
    }


def legacy():
    patient = {"event_dt": "20070101", "age": 60, "age_cod": "YR", "sex": "F"}
    early = Quarter("08Q1", LEGACY).add(1, 61).add(4, 64, age=5, age_cod="MIN")
    early.add(2, 62, reporter_country="ZAIRE", **patient).add(
        3, 63, reporter_country="ZAIRE", **patient
    )
    patient["event_dt"] = "20070612"
    drugs, events = [f"SS:D{n}:" for n in range(20)], [f"E{n}" for n in range(40)]
    for number in range(3):
        early.add(10 + number, 70 + number, drugs[number // 2 :], events[number:], **patient)
    early.add(13, 73, drugs, events, **patient | {"age": 35})
    early.add(99, CASES[0].case_id, events=["Since corrected"])
    xml = {"faers/1_ADR24Q1.xml": "".join(as_r2([replace(CASES[0], version=2)]))}
    return (
        xml
        | early.files("faers/{table}{name}.TXT")
        | Quarter("08Q2", LEGACY).add(1, 51).files("faers/{table}{name}.TXT")
    )


VAERS = {
    "vaers/2025VAERSDATA.csv": "VAERS_ID,RECVDATE,AGE_YRS,SEX,DIED,L_THREAT,HOSPITAL,X_STAY,"
    "DISABLE,SYMPTOM_TEXT,ORDER,VAX_DATE\n1,01/05/2025,30,F,,,,,,private,1,01/02/2025\n"
    "1,02/05/2025,30,F,Y,,,,,private,2,\n",
    "vaers/2025VAERSVAX.csv": "VAERS_ID,VAX_TYPE,VAX_NAME,VAX_MANU,VAX_LOT,VAX_DOSE_SERIES,ORDER\n"
    "1,COVID19,COVID19 (COVID19 (MODERNA)),MODERNA,011J20A,2,1\n"
    "1,COVID19,COVID19 (COVID19 (UNKNOWN)),,,,2\n"
    "1,UNK,VACCINE NOT SPECIFIED (NO BRAND NAME),,,,2\n",
    "vaers/2025VAERSSYMPTOMS.csv": "VAERS_ID,SYMPTOM1,SYMPTOM2,SYMPTOM3,SYMPTOM4,SYMPTOM5\n"
    "1,Rash,,,,",
}


@pytest.fixture(scope="module")
def built(new_warehouse):
    copies = {"reports/copies.json": "".join(as_json([*ORIGINALS, *COPIES.values()]))}
    return new_warehouse(FORMATS | versions() | VAERS | copies).build(*RESULTS.split())


@pytest.fixture(scope="module")
def real(new_warehouse, public):
    names = ("faers_dashboard.xlsx", "eudravigilance_line_listing.csv")
    files = {f"reports/{name}": public / "data/exports" / name for name in names}
    return new_warehouse(files).build("+signals")


@pytest.fixture(scope="module")
def old(new_warehouse):
    huge = ";".join(f"term {n}" for n in range(15))
    countries = [("DE", "2024-01-05"), ("EU", "2025-10-05")] * 10
    files = legacy() | {
        "reports/huge.csv": "report_id,drug,event\n"
        + "".join(f"{n},{huge},{huge}\n" for n in range(3))
        + "".join(f"{n},d{n},e{n}\n" for n in range(3, 60)),
        "reports/europe.csv": "report_id,drug,event,country,date\n"
        + "".join(f"{n},warfarin,e,{c},{day}\n" for n, (c, day) in enumerate(countries)),
        "definitions/excluded_cases.csv": "case_id\nnobody\n",
        "reports/people.csv": "report_id,drug,event,reporter,ref,lot,ward\n"
        + "".join(f"{n},warfarin,e,Dr Example,PT-778899,Lot-A,north\n" for n in range(100))
        + "".join(f"{n},aspirin,e,MD,PT-1,Lot-B,south\n" for n in range(100, 300)),
        "definitions/studies.yml": "w: {dataset: people, subset: {drug: warfarin}}\n"
        "x: {dataset: people, subset: {ward: north}}",
        "definitions/my list.csv": "a\n1\n",
    }
    results = "build_warnings reports excluded_reports key_features study_subsets report_features"
    selection = [f"+{name}" for name in results.split()]
    return new_warehouse(files).build(*selection, vars={"shared_columns": ["Lot"]})


@pytest.mark.parametrize("dataset", ["r2", "r3", "json"])
def test_each_format_gives_the_same_signals(built, dataset):
    sql = """
        select drug, event, n_both, n_drug, n_event, n_total, round(ror, 9), round(ic_adjusted, 9)
        from signals where dataset = ? order by all
    """
    expected = built.rows(sql, "faers")
    assert built.rows(sql, dataset) == expected
    pairs = {(d, e) for case in CASES for d, counts in case.drugs if counts for e in case.events}
    assert len(expected) == len(pairs)


def test_follow_ups_replace_and_nullified_cases_are_out(built):
    events = "select report_id, event from report_events where dataset = ? order by all"
    assert built.rows(events, "e2b") == [("10000000", "new")]
    assert built.rows(events, "dashboard") == [("1", "epistaxis"), ("1", "fall")]
    removed = "select step, reports_removed from report_funnel where dataset = 'e2b'"
    assert built.rows(f"{removed} and reports_removed > 0 order by 1") == [
        ("deleted", 2),
        ("earlier version", 3),
    ]


def test_a_flat_report_counts_in_its_latest_version_from_its_first_date(built):
    assert built.rows("select drug, event from signals where dataset = 'own' order by 1") == [
        ("apixaban", "dyspepsia"),
        ("aspirin", "rash"),
    ]
    columns = "report_id, is_fatal, received_date, reporter"
    assert built.rows(f"select {columns} from reports where dataset = 'own' order by 1") == [
        ("A", False, date(2025, 1, 10), "physician"),
        ("B", False, date(2025, 1, 11), "lawyer"),
    ]


def test_the_users_verdict_applies_to_its_dataset(built):
    sql = "select case_id from excluded_reports where reason = 'excluded by you'"
    assert built.rows(sql) == [("C",)]


def test_only_narratives_that_were_asked_for_are_kept(built):
    assert built.rows("from report_narratives") == [("own", "A", "Felt sick")]


def test_a_vaers_follow_up_adds_no_unknown_vaccine(built):
    assert len(built.rows("from report_drugs where dataset = 'vaers'")) == 1
    assert built.rows("""
        select maker, lot, dose_number, cast(start_date as varchar)
        from report_drug_uses where dataset = 'vaers'
    """) == [("MODERNA", "011J20A", "2", "2025-01-02")]


def test_copies_are_found_and_outside_faers_only_listed(built):
    sql = "select case_id, other_case_id, is_excluded from possible_duplicates where dataset = ?"
    rows = built.rows(sql, "copies")
    found = {frozenset(map(int, row[:2])) for row in rows}
    true = found & {frozenset((original, copy.case_id)) for original, copy in COPIES.items()}
    assert len(true) >= 0.85 * len(COPIES) and len(true) >= 0.95 * len(found)
    assert not any(row[2] for row in rows)


def test_one_patient_from_three_makers_counts_once_as_the_most_complete(old):
    assert old.rows("select report_id, reason, duplicate_of from excluded_reports order by 1") == [
        ("11", "near duplicate", "10"),
        ("12", "near duplicate", "10"),
    ]


def test_a_follow_up_in_xml_replaces_a_version_in_ascii(old):
    sql = "select report_id, received_date from reports where case_id = '10000000'"
    assert old.rows(sql) == [("100000002", date(2008, 1, 15))]


def test_legacy_reports(old):
    columns = "report_id, case_id, event_date_precision, age_group, country"
    sql = f"select {columns} from reports where dataset = 'faers' and length(report_id) = 1"
    assert sorted(old.rows(sql)) == [
        ("1", "51", None, None, None),
        ("2", "62", "year", "45-64 years", "CD"),
        ("3", "63", "year", "45-64 years", "CD"),
        ("4", "64", None, "0-27 days", None),
    ]


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        ("huge", "225 of 225 signals by ROR rest on 3 huge reports"),
        ("europe", "warfarin is on 20 of 20 reports, so it has no background"),
        ("europe", "spans 2025"),
        ("definitions/excluded_cases", "such as nobody"),
        ("definitions/my list.csv", "was not read"),
    ],
)
def test_warnings(old, subject, words):
    sql = "select subject from build_warnings where contains(message, ?)"
    assert old.rows(sql, words) == [(subject,)]


def test_real_exports_give_their_counts(real):
    sql = "select n_total, n_drug, n_both from signals where drug = ? and event = ?"
    assert real.rows(sql, "pembrolizumab", "malignant neoplasm progression") == [(369, 162, 28)]
    assert real.rows(sql, "epcoritamab", "cytokine release syndrome") == [(50, 50, 8)]


def test_only_standard_values_and_named_columns_leave_the_warehouse(old):
    shown = {
        value.lower() for (value,) in old.rows(f"select value from {shareable('key_features')}")
    }
    assert {"lot-a", "north", "physician"} <= shown
    assert not {"dr example", "pt-778899", "pt-1"} & shown
