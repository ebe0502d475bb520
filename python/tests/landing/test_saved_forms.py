"""A table gives the same rows however it was saved, or a message where it is ambiguous."""

import gzip
import io
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from faers_files import zipped
from pvmart.errors import InputError

COLUMNS = ("report_id", "drug", "event", "date", "age")
ROWS = [
    ("007", "Caféine, forte", "Ménière’s", date(2024, 1, 31), 1.5),
    ("8", "aspirin", "rash", date(2024, 2, 1), None),
]
CLEAN = """report_id,drug,event,date,age
007,"Caféine, forte",Ménière’s,2024-01-31,1.5
8,aspirin,rash,2024-02-01,
"""
SEMICOLONS = CLEAN.replace(",", ";").replace('"Caféine; forte"', "Caféine, forte").replace(".", ",")


def dates(first, second):
    return CLEAN.replace("2024-01-31", first).replace("2024-02-01", second)


def workbook(rows):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"default_date_format": "dd/mm/yy"}) as book:
        book.add_worksheet("About").write(0, 0, "Exported for review")
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 1, row)
    return buffer.getvalue()


def parquet():
    buffer = io.BytesIO()
    pq.write_table(pa.table(list(zip(*ROWS, strict=True)), names=COLUMNS), buffer)
    return buffer.getvalue()


FORMS = {
    "clean.csv": CLEAN,
    "semicolons.csv": SEMICOLONS,
    "sep_line.csv": f"sep=;\n{SEMICOLONS}",
    "tabs.tsv": SEMICOLONS.replace(";", "\t"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "quoted_bom.csv": CLEAN.replace("report_id", '"report_id"').encode("utf-8-sig"),
    "crlf.csv": CLEAN.replace("\n", "\r\n"),
    "cr.csv": CLEAN.replace("\n", "\r"),
    "cp1252.csv": CLEAN.encode("cp1252"),
    "utf16.txt": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "headers.CSV": CLEAN.replace("report_id,drug,event", " Report ID ,DRUG,Event"),
    "empty_rows.csv": CLEAN.replace("\n", "\n\n,,,,\n"),
    "title.csv": f"Safety export, drug by event\n\n{CLEAN}",
    "trailing_commas.csv": CLEAN.replace("\n", ",,\n"),
    "no_last_newline.csv": CLEAN.rstrip(),
    "spaces.csv": CLEAN.replace("aspirin,rash", " aspirin , rash"),
    "spaces_before_quotes.csv": CLEAN.replace('7,"', '7, "'),
    "missing_marker.csv": CLEAN.replace("01,\n", "01,NA\n"),
    "day_first.csv": dates("31/01/2024", "01/02/2024"),
    "month_first.csv": dates("1/31/24 0:00", "2/1/24 13:30"),
    "dotted.csv": dates("31.01.2024", "1.2.2024"),
    "words.csv": dates("31-Jan-2024", '"February 1, 2024"'),
    "sas.csv": dates("31JAN2024", "01FEB24"),
    "compact.csv": dates("20240131", "2024/02/01"),
    "timestamps.csv": dates("2024-01-31T23:59:00-05:00", "2024-02-01 00:00:00"),
    "serials.csv": dates("45322", "45323"),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "packed.zip": zipped({"../../elsewhere/packed.csv": CLEAN}),
    "typed.parquet": parquet(),
    "typed.xlsx": workbook([["Title"], [], COLUMNS, ROWS[0], [], (8, *ROWS[1][1:])]),
}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_the_same_rows(land_files, name):
    landed = land_files({f"reports/{name}": FORMS[name]})
    assert landed.rows("flat_reports", *COLUMNS) == ROWS
    assert [(row["rows_loaded"], row["rows_rejected"]) for row in landed.audit] == [(2, 0)]
    assert not list(landed.data.parent.rglob("elsewhere"))


def test_ambiguous_dates_name_the_file_the_column_and_the_setting(land_files):
    files = {"reports/x.csv": dates("03/01/2024", "01/02/2024")}
    with pytest.raises(InputError, match=r"reports/x\.csv: column date .* date_order"):
        land_files(files)
    assert land_files(files, "mdy").rows("flat_reports", "date")[0] == (date(2024, 3, 1),)
    assert land_files(files, "dmy").rows("flat_reports", "date")[0] == (date(2024, 1, 3),)


def test_two_digit_years_that_could_come_first_are_ambiguous(land_files):
    files = {"reports/x.csv": dates("24-01-21", "24-02-01")}
    with pytest.raises(InputError, match="date_order"):
        land_files(files)
    assert land_files(files, "ymd").rows("flat_reports", "date")[0] == (date(2024, 1, 21),)


def test_dates_in_both_orders_are_refused(land_files):
    with pytest.raises(InputError, match="mixes day-first and month-first"):
        land_files({"reports/x.csv": dates("31/01/2024", "01/31/2024")})


def test_a_stray_quote_swallows_no_rows(land_files):
    text = 'report_id,drug,event\n1,"5 inch,a\n2,b,b\n3,4" gauze,c\n4,"two\nlines",d\n'
    drugs = land_files({"reports/x.csv": text}).rows("flat_reports", "drug")
    assert drugs == [('"5 inch',), ("b",), ('4" gauze',), ("two",), ("lines",)]


@pytest.mark.parametrize("name", ["蕉安匠孔" * 3, "Ñ", "😀 5 µg ± 3°"])
def test_utf8_is_never_taken_for_cp1252(land_files, name):
    text = f"report_id,drug,event\n1,{name},Erythema\n" + "2,fludarabine,Skin reaction\n" * 9
    assert land_files({"reports/x.csv": text}).rows("flat_reports", "drug")[0] == (name,)


def test_a_programs_word_for_an_empty_cell_is_no_drug_or_event(land_files):
    text = "report_id,drug,event,reporter,country\n1,NA,rash,N/A,NA\n2,aspirin,NULL,nurse,US\n"
    landed = land_files({"reports/x.csv": text})
    assert landed.rows("flat_reports", "drug", "event", "reporter", "country") == [
        (None, "rash", None, None),
        ("aspirin", None, "nurse", "US"),
    ]


def test_a_column_under_its_other_usual_name_is_not_a_mere_covariate(land_files):
    text = "report_id,drug,event,Drug role,Date received,Age (years),Gender\n1,a,b,C,2024,7,F\n"
    landed = land_files({"reports/x.csv": text})
    assert landed.rows("flat_reports", "role", "date", "age", "sex") == [
        ("C", date(2024, 1, 1), 7, "F")
    ]


def test_values_as_people_type_them(land_files):
    text = "report_id,drug,event,age,serious,date\n1,a,b,6 months,Non-serious,2204-03-05\n"
    text += "2,a,b,72 yrs.,Serious,2024\n3,a,b,70s,1,\n"
    assert land_files({"reports/x.csv": text}).rows("flat_reports", "age", "serious", "date") == [
        (0.5, False, None),
        (72, True, date(2024, 1, 1)),
        (None, True, None),
    ]


@pytest.mark.parametrize(("ward", "country"), [("north", "NA"), ("NA", None)])
def test_na_is_namibia_unless_the_file_writes_it_for_missing_values(land_files, ward, country):
    text = f"report_id,drug,event,country,ward\n1,a,b,NA,south\n2,a,b,US,{ward}\n"
    landed = land_files({"reports/x.csv": text})
    assert landed.rows("flat_reports", "country") == [(country,), ("US",)]
    assert ("NA",) not in landed.rows("flat_reports_extras", "value")
