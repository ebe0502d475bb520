"""Bad input stops landing with a message that names the file and the cause."""

import gzip

import pytest

from faers_files import CURRENT, Quarter, zipped
from pvmart.errors import InputError
from pvmart.landing import files as landing_files
from pvmart.landing import text

HEADER = "report_id,drug,event\n"
GOOD = f"{HEADER}1,a,b\n"
QUARTER = Quarter("24Q1").add(11, 1).files()
NO_REAC = {name: content for name, content in QUARTER.items() if "REAC" not in name}
NO_TERM = Quarter("24Q1", CURRENT | {"REAC": "primaryid$caseid$term"}).add(11, 1).files()


def flipped(content):
    return content[:60] + bytes([content[60] ^ 0xFF]) + content[61:]


REFUSALS = {
    "q.zip.* no REAC": {"faers/q.zip": zipped(NO_REAC)},
    "faers/q.zip is damaged or cut short": {"faers/q.zip": zipped(QUARTER)[:500]},
    "q.zip/ASCII/DEMO24Q1.txt is damaged": {"faers/q.zip": flipped(zipped(QUARTER))},
    "REAC24Q1.txt has no column pt": {"faers/q.zip": zipped(NO_TERM)},
    "is XML, but holds no E2B": {
        "faers/q.zip": zipped(QUARTER),
        "faers/1_ADR24Q2.xml": "<x/>",
    },
    "holds another zip": {"faers/q.zip": zipped({"inner.zip": zipped(QUARTER)})},
    "b.zip/x.txt is not": {"faers/a.zip": zipped(QUARTER), "faers/b.zip": zipped({"x.txt": ""})},
    "no VAERSVAX or VAERSSYMPTOMS file for 2020": {"vaers/2020VAERSDATA.csv": ""},
    "x.csv has no column event": {"reports/x.csv": "report_id,drug,reaction\n1,a,b\n"},
    "x.csv is empty": {"reports/x.csv": ""},
    "two columns that mean drug": {"reports/x.csv": "report_id,drug,Drug,event\n"},
    "x.csv.gz is damaged": {"reports/x.csv.gz": gzip.compress(GOOD.encode())[:-9]},
    "x.xlsx cannot be read as a workbook": {"reports/x.xlsx": GOOD},
    "x.parquet cannot be read as Parquet": {"reports/x.parquet": GOOD},
    "x.xls is not a table": {"reports/x.xls": GOOD},
    "are the same table": {"reports/x.csv": GOOD, "reports/x.tsv": GOOD},
    "named after the built-in dataset": {"reports/FAERS.csv": GOOD},
    "x.csv: 11 of 12 rows .* line 3: has 2 fields, not 3": {"reports/x.csv": GOOD + "2,a\n" * 11},
    "column age are not": {"reports/x.csv": "report_id,drug,event,age\n" + "1,a,b,old\n" * 11},
    "line 2: kind": {"reports/x.csv": GOOD, "definitions/groups.csv": "group,kind,member\na,x,b"},
    r"Is it groups\?": {"reports/x.csv": GOOD, "definitions/group.csv": ""},
    "holds no data. Looked for files in: faers/, vaers/, reports/": {"other/x.csv": GOOD},
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusal(land_files, message):
    with pytest.raises(InputError, match=message):
        land_files(REFUSALS[message])


@pytest.mark.parametrize(("n_good", "n_bad"), [(1, 10), (1089, 11)])
def test_rejections_stop_a_build_only_past_both_limits(land_files, n_good, n_bad):
    landed = land_files({"reports/x.csv": HEADER + "1,a,b\n" * n_good + ",a,b\n" * n_bad})
    assert landed.rows("rejected_rows", "line", "reason") == [
        (line, "report_id is empty") for line in range(n_good + 2, n_good + n_bad + 2)
    ]


def test_an_overlong_line_is_refused(land_files):
    with pytest.raises(InputError, match=r"x\.csv\.gz has a line over the limit"):
        land_files({"reports/x.csv.gz": gzip.compress(b"x" * 2 * text.MAX_LINE_BYTES, 1)})


def test_an_oversized_member_is_refused_before_it_is_unzipped(land_files, monkeypatch):
    monkeypatch.setattr(landing_files, "MAX_UNZIPPED_BYTES", 10)
    with pytest.raises(InputError, match=r"x\.zip/x\.csv is over the limit"):
        land_files({"reports/x.zip": zipped({"x.csv": GOOD})})
