"""Every input passes through the same rules, and a bad one leaves the results whole."""

import duckdb
import pytest

from warehouse import lines, result_tables

RECORDS = {
    "ehr/patients.csv": lines("patient_id,birth_year", *(f"{n},1940" for n in "123")),
    "ehr/prescriptions.csv": lines(
        "patient_id,date,drug", *(f"{n},2020-01-01,warfarin" for n in "123")
    ),
    "ehr/events.csv": lines(
        "patient_id,date,code,code_system",
        *("1,2020-01-10,M62.8,ICD-10-GM", "2,2020-01-10,240131006,SCT", "3,2020-01-10,M62.82,"),
    ),
    "definitions/groups.csv": lines(
        "group,kind,member,code_system",
        *("a,event,M62.8,ICD-10-GM", "b,event,240131006,SCT", "c,event,M62.8,icd10"),
        "c,event,M62.8,Read",
    ),
    "reports/r.csv": lines("report_id,drug,event", "1,warfarin,rash", "2,aspirin,nausea"),
}
ROWS = [
    ("1", "Eliquis", "Rash", "6 months", "31/01/2024", "N/A", "yes"),
    ("2", "NULL", "rash", "70", "01/02/2024", "female", "0"),
    ("3", "aspirin", "nausea", "unknown", "2024-03", "M", ""),
]
HEADER = "Report ID,drug,event,age,date,Gender,fatal"


@pytest.fixture(scope="module")
def records(new_warehouse):
    warehouse = new_warehouse(RECORDS)
    warehouse.log = warehouse.dbt("build").stdout
    return warehouse


def test_members_and_records_spell_code_systems_by_one_rule(records):
    assert records.rows(
        "select event, n_both from group_signals where dataset = 'ehr_60d' "
        "and drug = 'warfarin' and event_level = 'group' order by event"
    ) == [("a", 2), ("b", 1), ("c", 2)]


def test_a_member_that_matches_nothing_is_a_warning_that_ends_the_build(records):
    [(_, subject, message)] = records.rows("from build_warnings where kind = 'group member'")
    assert subject == "definitions/groups"
    assert "of the group c: M62.8 in read." in message
    assert message in "\n".join(records.log.splitlines()[-20:])
    assert "WARN=1 ERROR=0" in records.log


def test_the_warehouse_and_work_folder_are_for_their_owner_only(records):
    assert records.path.stat().st_mode & 0o777 == 0o600
    assert (records.data / "pvmart.duckdb.work").stat().st_mode & 0o777 == 0o700


def test_after_a_late_failure_every_result_and_macro_is_of_the_earlier_build(
    records, new_warehouse
):
    copy = new_warehouse({"": records.data}).write(
        {
            "reports/r.csv": RECORDS["reports/r.csv"] + "3,warfarin,rash\n",
            "notes/n.csv": lines("note_id,text", "7,one", "7,another"),
        }
    )
    macros = "select function_name, macro_definition from duckdb_functions() where not internal"
    tables = "select table_schema, table_name from information_schema.tables order by all"
    process = copy.dbt("build", vars={"min_reports": 1})
    assert process.returncode and "note_id 7 is on rows that differ" in process.stdout
    assert "OK created sql revertible_view model main.signals" in process.stdout
    before, after = result_tables(records.path), result_tables(copy.path)
    assert [name for name in before if before[name] != after[name]] == ["build_info"]
    assert set(copy.rows("from build_info")) - set(records.rows("from build_info")) == {
        ("status", "failed")
    }
    assert sorted(copy.rows(macros)) == sorted(records.rows(macros))
    assert copy.rows(tables) == records.rows(tables)


def test_a_misspelled_var_is_refused_with_the_nearest(records, new_warehouse):
    process = new_warehouse(RECORDS).dbt("run", vars={"min_report": 50})
    assert process.returncode
    assert "There is no var called min_report. The nearest is min_reports." in process.stdout


def test_a_supplied_table_is_read_by_the_rules_for_files(new_warehouse):
    warehouse = new_warehouse({"reports/file.csv": lines(HEADER, *map(",".join, ROWS))})
    columns = ", ".join(f'"{name}" text' for name in HEADER.split(","))
    with duckdb.connect(warehouse.path) as connection:
        connection.execute(f"create schema safety; create table safety.faers ({columns})")
        connection.executemany("insert into safety.faers values (?, ?, ?, ?, ?, ?, ?)", ROWS)
    settings = {"input_tables": {"flat_reports": "safety.faers"}}
    refused = warehouse.dbt("run", "--select", "+reports", vars=settings)
    assert refused.returncode
    assert "safety.faers is named after the built-in dataset faers" in refused.stdout

    with duckdb.connect(warehouse.path) as connection:
        connection.execute("alter table safety.faers add column dataset text default 'table'")
    warehouse.build("+reports", vars=settings)
    query = (
        "select report_id, age, sex, received_date::text, is_fatal from reports where dataset = ?"
    )
    expected = [("1", 0.5, None, "2024-01-31", True), ("3", None, "M", "2024-03-01", None)]
    assert (
        sorted(warehouse.rows(query, "table")) == sorted(warehouse.rows(query, "file")) == expected
    )


def test_a_study_lists_no_more_of_a_large_vocabulary_than_it_needs(new_warehouse):
    rows = [f"{n},rare name {n},{'rash' if n < 20 else 'nausea'}" for n in range(30_000)]
    warehouse = new_warehouse(
        {
            "reports/r.csv": lines("report_id,drug,event", *rows),
            "definitions/studies.yml": "rash: {subset: {event: rash}}",
        }
    ).build("+key_features")
    [(n_present, n_absent)] = warehouse.rows(
        "select count(*) filter (subset_with > 0), count(*) filter (subset_with = 0) "
        "from key_features where covariate = 'drug'"
    )
    assert n_present == 20 and n_absent <= 10_000
