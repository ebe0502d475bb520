"""The manual's recipes, on invented extracts."""

from datetime import date

import duckdb
import pytest

from warehouse import PROJECT, code_blocks, lines

EXTRACT = {
    "a_Patient_001.txt": lines(
        "patid|gender|yob|crd|tod|deathdate|accept", "7012|2|150|03/02/2001||04/05/2010|1"
    ),
    "a_Practice_001.txt": lines("pracid|lcd|uts", "12|01/06/2015|02/03/2004"),
    "a_Therapy_001.txt": lines(
        "patid|eventdate|prodcode|numdays", "7012|05/06/2007|1|0", "7012|05/06/2007|2|7"
    ),
    "a_Clinical_001.txt": lines("patid|eventdate|medcode", "7012|07/06/2007|3", "7012||3"),
    "product.txt": lines(
        "prodcode|productname|drugsubstance|route",
        *("1|Warfarin 1mg tablets|Warfarin sodium|Oral", "2|Ibuprofen gel|Ibuprofen|Cutaneous"),
    ),
    "medical.txt": lines("medcode|readcode|desc", "3|J681.00|Melaena"),
    "stays.csv": lines("stay_id,patient_id,admitted,discharged", "1,007,2020-01-01,2020-01-09"),
    "diagnoses.csv": lines(
        "stay_id,position,code,present_on_admission", "1,1,I48,", "1,2,E11,Y", "1,3,K92.2,N"
    ),
}


@pytest.fixture
def follow(tmp_path, monkeypatch):
    for folder in ("extract", "data/ehr"):
        (tmp_path / folder).mkdir(parents=True)
    for name, text in EXTRACT.items():
        (tmp_path / "extract" / name).write_text(text.replace("|", "\t"))
    monkeypatch.chdir(tmp_path / "data")
    recipes = code_blocks(PROJECT / "docs/record-recipes.md", "duckdb")
    return lambda number: duckdb.connect().execute(recipes[number])


def test_cprd(follow):
    written = follow(0)
    assert written.sql("from 'ehr/patients.parquet'").fetchall() == [
        ("7012", 1950, "F", date(2004, 3, 2), date(2015, 6, 1), date(2010, 5, 4))
    ]
    assert written.sql("from 'ehr/prescriptions.parquet'").fetchall() == [
        ("7012", date(2007, 6, 5), "Warfarin sodium", None)
    ]
    assert written.sql("select code from 'ehr/events.parquet'").fetchall() == [("J681.00",)]


def test_only_what_arose_in_hospital_keeps_the_date_of_discharge(follow):
    days = follow(1).sql("select code, day(date) from 'ehr/events.parquet'").fetchall()
    assert dict(days) == {"I48": 1, "E11": 1, "K92.2": 9}
