"""Files that were once misread in silence. Each gives the right rows."""

import io
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from faers_files import zipped
from saved_files import EHR, EVENTS, GOOD, JAPANESE, SETTINGS, STRAY, SUPPLY, H, workbook

VAERS = {
    "DATA": [
        "VAERS_ID RECVDATE AGE_YRS SEX DIED L_THREAT HOSPITAL X_STAY DISABLE".split(),  # noqa: SIM905
        [7, "01/02/1991"],
    ],
    "VAX": [["VAERS_ID", "VAX_TYPE", "VAX_NAME"], [7, "DTP", "DTP (X)"]],
    "SYMPTOMS": [["VAERS_ID", *(f"SYMPTOM{n}" for n in range(1, 6))], [7, "Rash"]],
}


def merge_header(sheet):
    for column, name in enumerate(H.split(",")):
        sheet.merge_range(0, column, 1, column, name)


def parquet(report_id):
    buffer = io.BytesIO()
    pq.write_table(pa.table({"report_id": [report_id], "drug": ["a"], "event": ["b"]}), buffer)
    return buffer.getvalue()


def flat(content, columns, *rows, name="r.csv", settings=None):
    files = {f"reports/{name}": content} | ({SETTINGS: f"{name}: {settings}"} if settings else {})
    return files, "flat_reports", columns, list(rows)


def datasets(files, *rows):
    return files, "flat_reports", "dataset report_id", list(rows)


def records(table, content, columns, *rows):
    return EHR | {f"ehr/{table}.csv": content}, f"ehr_{table}", columns, list(rows)


READ = {
    "a narrative over lines": flat(
        f'{H},comment\n1,a,b,"Seen, unwell, sick.\nShe is, Jane Doe, ill, alone\nOk"\n2,c,d,ok\n',
        "drug",
        *"ac",
    ),
    "a note whose lines have as many commas as a row": (
        {"notes/n.csv": 'note_id,text\n1,"Seen today\nHowever, no bleed"\n'},
        "notes",
        "text",
        ["Seen today\nHowever, no bleed"],
    ),
    "a header cell over two lines": flat('"Report\nID",drug,event\n1,a,b\n', "drug", "a"),
    "quotes declared plain": (
        {"notes/n.tsv": STRAY, SETTINGS: "notes: {quotes: none}"},
        "notes",
        "note_id",
        list("123"),
    ),
    "quotes declared standard": (
        {"notes/n.tsv": STRAY, SETTINGS: "'*.tsv': {quotes: standard}"},
        "notes",
        "note_id",
        ["1"],
    ),
    "ids as numbers": flat(
        f"{H}\n1002.0,a,b\n1e+05,a,b\n1.23456789012E+11,a,b\n12E5,a,b\n1.10,a,b\n",
        "report_id",
        *["1002", "100000", "123456789012", "12E5", "1.10"],
    ),
    "an id in a column of doubles": flat(
        parquet(3e10), "report_id", "30000000000", name="r.parquet"
    ),
    "codes as numbers": records(
        "events",
        f"{EVENTS}1,2020-01-20,250.0,icd9,1002.0\n1,2020-01-20,74474003.0,snomed,NULL\n",
        "code visit_id",
        ("250.0", "1002"),
        ("74474003", None),
    ),
    "missing ids": flat(f"{H}\nNA,a,b\nnull,c,d\n1,e,f\n", "drug", "e"),
    "missing codes": records(
        "events", f"{EVENTS}1,2020-01-20,NULL,NULL,\\N\n", "code code_system", (None, None)
    ),
    "a missing event on the watchlist": (
        {"reports/r.csv": GOOD, "definitions/watchlist.csv": "drug,event\na,NA\n"},
        "watchlist",
        "event",
        [None],
    ),
    "a year of VAERS as workbooks": (
        {f"vaers/1991VAERS{name}.xlsx": workbook(rows) for name, rows in VAERS.items()},
        "vaers_vax",
        "vax_name",
        ["DTP (X)"],
    ),
    "parts of a table of records": (
        EHR
        | {
            "ehr/events_2021.csv": f"{EVENTS}1,2021-01-01,A,x,\n",
            "ehr/events/2022/a.csv": f"{EVENTS}1,2022-01-01,B,x,\n",
            "ehr/events.zip": zipped({"export.csv": f"{EVENTS}1,2023-01-01,C,x,\n"}),
        },
        "ehr_events",
        "code",
        ["A", "B", "C", "K92.2"],
    ),
    "names that start like a notice": datasets(
        {"reports/licensed.csv": GOOD, "reports/readme_cases.csv": GOOD, "reports/LICENSE.txt": ""},
        ("licensed", "1"),
        ("readme_cases", "1"),
    ),
    "a zip of parts": datasets(
        {"reports/uk.zip": zipped({"uk/2023.csv": GOOD, "uk/2024.csv": f"{H}\n2,a,b"})},
        ("uk", "1"),
        ("uk", "2"),
    ),
    "a zip of datasets": datasets(
        {"reports/all.zip": zipped({"uk.csv": GOOD, "fr.csv": GOOD})}, ("uk", "1"), ("fr", "1")
    ),
    "parts from Hive and Spark": datasets(
        {f"reports/r/year={n}/data_0.parquet": parquet(n) for n in "12"}
        | {"reports/r/_SUCCESS": "", "reports/r/_committed_123": "{}"},
        ("r", "1"),
        ("r", "2"),
    ),
    "one name in two folders": (
        {f"notes/site_{n}/n.csv": f"note_id,text\n{n},x\n" for n in "ab"},
        "notes",
        "note_id",
        list("ab"),
    ),
    "columns named like pvmart's own": (
        {"reports/r.csv": f"{H},Dataset,lot\n1,a,b,faers,L1\n"},
        "flat_reports_extras",
        "dataset column_name value",
        [("r", "dataset", "faers"), ("r", "lot", "L1")],
    ),
    "lists in cells": flat(
        f'{H}\n1,a|b (c; d),"rash; fever, mild\nitch"\n',
        "drug event",
        *[(d, e) for d in ("a", "b (c; d)") for e in ("rash", "fever, mild", "itch")],
    ),
    "a rare semicolon in a product's name": flat(
        f"{H}\n" + "1,a,b\n" * 1000 + "2,Tonic; Acme,c; d\n",
        "drug event",
        *[("a", "b")] * 1000,
        *[("Tonic; Acme", "c"), ("Tonic; Acme", "d")],
    ),
    "an escaped ampersand": flat(f"{H}\n1,J &amp; J tonic; b,c\n", "drug", "J & J tonic", "b"),
    "accents stored apart, and other widths": flat(
        f"{H},role,age\n1,ﾜｰﾌｧﾘﾝ,nause\u0301e,ＰＳ,７０\n",
        "drug event role age",
        ("ワーファリン", "nausée", "PS", 70),
    ),
    "weights with units": flat(
        f"{H},weight_kg\n1,a,b,61.5 kg\n2,a,b,100 lbs\n3,a,b,3200g\n", "weight_kg", 61.5, 45.36, 3.2
    ),
    "lists with commas": flat(
        f'{H}\n1,"a, b",c\n', "drug", *"ab", settings="{list_separator: ','}"
    ),
    "ages": flat(
        f"{H},age,age_unit\n1,a,b,6,months\n2,a,b,7 DEC,\n3,a,b,18,802\n4,a,b,45 YR,years\n",
        "age",
        *[0.5, 70, 1.5, 45],
    ),
    "E2B's codes": flat(
        f"{H},sex,serious,role\n1,a,b,1,2,2\n2,a,b,2,1,1\n3,a,b,0,2.0,3.0\n",
        "sex serious role",
        *[("M", False, "C"), ("F", True, "PS"), (None, False, "I")],
    ),
    "sex as 0 and 1": flat(f"{H},sex\n1,a,b,0\n2,a,b,1\n", "sex", *"01"),
    "thousands": records("prescriptions", f'{SUPPLY}"1,095"\n', "days_supply", 1095),
    "decimals between semicolons": records(
        "prescriptions", SUPPLY.replace(",", ";") + "1,095\n", "days_supply", 1.095
    ),
    "European thousands": records(
        "prescriptions",
        SUPPLY.replace(",", ";") + "1.095\n1;2020-01-01;b;7,5\n1;2020-01-01;c;1 460\n",
        "days_supply",
        *[1095, 7.5, 1460],
    ),
    "two-digit years": records(
        "patients",
        "patient_id,dob,start_date,end_date\n1,3/14/25,1/31/01,1/25/40\n2,3/14/19,1/31/20,12/31/99",
        "birth_date end_date",
        (date(1925, 3, 14), date(2040, 1, 25)),
        (date(2019, 3, 14), date(2099, 12, 31)),
    ),
    "a merged header": flat(
        workbook([[], [], [1, "a", "b"]], merge_header), "drug", "a", name="r.xlsx"
    ),
    "a row of totals": flat(f"{GOOD}Total,1,1\n", "report_id", "1"),
    "R's write.csv": flat(f'"",{H}\n"1",7,a,b\n', "report_id", "7"),
    "R's write.table": flat(f'{H}\n"1",A,a,b\n"2",B,a,b\n', "report_id", *"AB"),
    "Shift-JIS": flat(JAPANESE.encode("cp932"), "event", "脳出血", settings="{encoding: sjis}"),
    "UTF-16 with no mark": flat(GOOD.encode("utf-16-le"), "drug", "a"),
    "cp1252 far into a file": (
        {"reports/r.csv": (f"{H},x\n" + "1,a,b,\n" * 40_000 + "2,a,b,nausée\n").encode("cp1252")},
        "flat_reports_extras",
        "value",
        [None, "nausée"],
    ),
    "a stated encoding": flat(
        f"{H}\n1,a,сыпь\n".encode("cp1251"), "event", "сыпь", settings="{encoding: cp1251}"
    ),
    "WHO's header": (
        {"reports/r.csv": GOOD, "vocabularies/atc.csv": "ATC code,ATC level name\nB01AA03,w\n"},
        "atc",
        "atc_name",
        ["w"],
    ),
    "the user's own columns and dates": flat(
        "症例,drug,Term,event,When\n1,a,b,other,01/02/2024\n",
        "report_id event date",
        ("1", "b", date(2024, 2, 1)),
        settings="{columns: {report_id: 症例, event: Term, date: When}, date_order: dmy}",
    ),
    "an ignored file": datasets(
        {"reports/r.csv": GOOD, "reports/x.xls": "", SETTINGS: "'*.xls': {ignore: true}"},
        ("r", "1"),
    ),
    "no narrative unasked": flat(f"{H},narrative\n1,a,b,x\n", "narrative", None),
    "a narrative": flat(
        f"{H},narrative\n1,a,b,x\n", "narrative", "x", settings="{narratives: yes}"
    ),
}


@pytest.mark.parametrize("name", READ)
def test_read(land_files, name):
    files, table, columns, rows = READ[name]
    expected = [row if isinstance(row, tuple) else (row,) for row in rows]
    landed = land_files(files).rows(table, *columns.split())
    assert len(landed) == len(expected) and set(landed) == set(expected)
