"""Each file is parsed once, and the landed tables always follow the data folder."""

import csv
import io
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pvmart.errors import InputError
from pvmart.landing import store, text

HEADER = "report_id,drug,event\n"
WHOLE_CELLS = {"definitions/files.yml": "x.csv: {list_separator: none}"}


@pytest.fixture
def parsed(monkeypatch):
    labels, parse_file = [], store.parse_file

    def spy(file, *arguments):
        labels.append(file.label)
        return parse_file(file, *arguments)

    monkeypatch.setattr(store, "parse_file", spy)
    return labels


def test_new_replaced_and_removed_files(land_files, parsed):
    landed = land_files({f"reports/{name}.csv": f"{HEADER}1,{name},e\n" for name in "abc"})
    parsed.clear()
    replaced = landed.data / "reports/b.csv"
    before = replaced.stat()
    replaced.write_text(f"{HEADER}1,x,e\n")
    os.utime(replaced, ns=(before.st_atime_ns, before.st_mtime_ns))
    (landed.data / "reports/c.csv").unlink()
    (landed.data / "reports/d.csv").write_text(f"{HEADER}1,d,e\n")
    landed.again()
    assert sorted(parsed) == ["reports/b.csv", "reports/d.csv"]
    assert sorted(landed.rows("flat_reports", "drug")) == [("a",), ("d",), ("x",)]


def test_a_refused_folder_changes_nothing_landed(land_files):
    landed = land_files({"reports/a.csv": f"{HEADER}1,a,e\n"})
    (landed.data / "reports/a.csv").write_text(f"{HEADER}1,changed,e\n")
    (landed.data / "reports/b.csv").write_text("nothing")
    with pytest.raises(InputError):
        landed.again()
    assert landed.rows("flat_reports", "drug") == [("a",)]


names = st.text('ab é"\n;', min_size=1, max_size=6).map(lambda name: f"x{name}x")
records = st.lists(st.lists(names, min_size=2, max_size=4), max_size=10)


@given(records, st.integers(24, 200))
def test_rows_read_are_loaded_or_rejected_wherever_blocks_end(land_files, records, block_bytes):
    # A faulty record over several lines is rejected line by line, so those have one line here.
    records = [r if len(r) == 3 else [cell.replace("\n", "") for cell in r] for r in records]
    buffer = io.StringIO()
    csv.writer(buffer).writerows(records)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "BLOCK_BYTES", block_bytes)
        landed = land_files({"reports/x.csv": HEADER + buffer.getvalue()} | WHOLE_CELLS)
    good = [tuple(record) for record in records if len(record) == 3]
    assert landed.rows("flat_reports", "report_id", "drug", "event") == good
    assert landed.audit[0]["rows_rejected"] == len(records) - len(good)
