"""Files that could be read in two ways, or not at all. Each stops the build, and says why."""

import gzip
import struct

import pytest

from faers_files import zipped
from pvmart.errors import InputError
from saved_files import EHR, EVENTS, GOOD, JAPANESE, SETTINGS, STRAY, SUPPLY, H, workbook


def deflate64():
    content = bytearray(zipped({"r.csv": GOOD}))
    struct.pack_into("<H", content, content.index(b"PK\1\2") + 10, 9)
    return bytes(content)


def with_settings(text):
    return {"reports/r.csv": GOOD, SETTINGS: text}


STOPS = {
    "n.tsv: the quoted text that starts on line 2 could be": {"notes/n.tsv": STRAY},
    "groups.csv: the quoted text that starts on line 2 could be": {
        "reports/r.csv": GOOD,
        "definitions/groups.csv": 'group,kind,member,why\ns,drug,a,"\nt u,drug,b,"\n',
    },
    "r.csv: the quoted text that starts on line 2 is not closed": {
        "reports/r.csv": f'{H},comment\n1,a,b,"Seen\nShe is, Jane Doe, "ill", alone\n'
    },
    "r.csv: report_id on line 3 is a rounded number": {"reports/r.csv": f"{GOOD}1.23E+11,a,b\n"},
    "r.xlsx: report_id on line 2 is a rounded number": {
        "reports/r.xlsx": workbook([H.split(","), [12345678901234567, "a", "b"]])
    },
    "days_supply on line 2 has a comma": EHR
    | {"ehr/prescriptions.csv": SUPPLY.replace(",", "\t") + "1,095\n"},
    "what to read from ehr/events final.csv": EHR | {"ehr/events final.csv": EVENTS},
    "r.csv is not text in one encoding.* `encoding`": {
        "reports/r.csv": f"{H}\n1,é,b\n".encode() + "2,paracétamol,b\n".encode("cp1252")
    },
    "j.csv is not text in one encoding": {"reports/j.csv": JAPANESE.encode("cp932")},
    "ru.csv is not text in one encoding": {"reports/ru.csv": f"{H}\n1,a,сыпь".encode("cp1251")},
    "r.csv.gz is not text in one encoding": {
        "reports/r.csv.gz": gzip.compress(JAPANESE.encode("cp932")),
        SETTINGS: "reports: {encoding: utf-8}",
    },
    "1,048,576 rows and 26 columns": {
        "reports/r.xlsx": workbook([H.split(",")], lambda sheet: sheet.write("Z1048576", "x"))
    },
    "1,000 rows and 16,384 columns": {
        "reports/r.xlsx": workbook([H.split(",")], lambda sheet: sheet.write("XFD1000", 1))
    },
    "r.zip/r.csv is compressed .* Unzip it": {"reports/r.zip": deflate64()},
    "are the same table": EHR | {"ehr/all.zip": zipped({"events.csv": EVENTS})},
    "\n\nreports/r.csv:\n  columns:\n    event: YOUR COLUMN": {"reports/r.csv": "report_id,drug\n"},
    "adr.xml needs its quarter": {"faers/adr.xml": "<ichicsr/>"},
    "1_ADR24Q1.xml are the same table": {
        f"faers/{folder}/1_ADR24Q1.xml": "<ichicsr/>" for folder in "ab"
    },
    "no file matches x.csv": with_settings("x.csv: {date_order: dmy}"),
    "The nearest is encoding": with_settings("r.csv: {encodng: utf-8}"),
    "there is no encoding klingon": with_settings("r.csv: {encoding: klingon}"),
    "cannot have a column Case": with_settings("r.csv: {columns: {Case: report_id}}"),
    "r.csv has no column Years": with_settings("r.csv: {columns: {age: Years}}"),
}


@pytest.mark.parametrize("message", STOPS)
def test_stop(land_files, message):
    with pytest.raises(InputError, match=message) as stop:
        land_files(STOPS[message])
    assert "Jane" not in str(stop.value)
