"""Whatever a standard writer wrote is read back, and damaged input ends in rows or a message."""

import contextlib
import csv
import io
import os
import random
import re

import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from pvmart.errors import InputError
from pvmart.landing import text
from pvmart.landing.files import InputFile
from pvmart.landing.parse import output_schemas, parse_file
from pvmart.landing.sources.flat import LAYOUT
from pvmart.landing.sources.notes import NOTES
from pvmart.landing.tables import read_rows
from report_exports import DASHBOARD, EUDRAVIGILANCE, simulated

PIECES = [*"ab \t,;|\"'\\\né蕉😀=", "\r\n", '""', ', "', "NA", "1.0", "note_id"]
cells = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
tables = st.lists(st.tuples(cells, cells), min_size=1, max_size=8)
HEADER = ["note_id", "text", "patient_id"]


def with_csv(path, rows, delimiter):
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream, delimiter=delimiter).writerows([HEADER, *rows])


def with_pandas(path, rows, delimiter):
    pd.DataFrame(rows, columns=HEADER).to_csv(path, sep=delimiter)


def with_xlsxwriter(path, rows, delimiter):
    with xlsxwriter.Workbook(path, {"strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([HEADER, *rows]):
            sheet.write_row(number, 0, row)


@pytest.mark.parametrize("write", [with_csv, with_pandas, with_xlsxwriter])
@given(tables, st.sampled_from(",;\t|"), st.sampled_from([40, 2**20]))
def test_awkward_text_comes_back_exactly(tmp_path_factory, write, table, delimiter, block_bytes):
    rows = [[f"N{number}", *row] for number, row in enumerate(table)]
    path = tmp_path_factory.getbasetemp() / ("n.xlsx" if write is with_xlsxwriter else "n.csv")
    write(path, rows, delimiter)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "BLOCK_BYTES", block_bytes)
        batches = list(read_rows(InputFile(path.name, path), NOTES))
    assert [list(row.values()) for each in batches for row in each.table.to_pylist()] == rows


def damaged(content, rng):
    data = bytearray(content.encode())
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        inserted = rng.choice(
            [b"", data[other : other + 30], bytes([rng.choice(b'"\n\r,;<>&[]{}()-.0E+\0\xff')])]
        )
        data[at : at + rng.choice([0, 1, 20])] = inserted
    return data


def test_damaged_files_end_in_rows_or_a_message(tmp_path):
    """Set PVMART_FUZZ_ROUNDS for a longer run."""
    flat = io.StringIO()
    csv.writer(flat).writerows(
        [
            ["report_id", "drug", "event", "age", "age_unit", "date", "version", "weight_kg"],
            ["1.0", "a; b", 'c\n"d"', "6", "months", "1/31/24", "2", "1,095"],
            ["1e+05", "é", "c", "7 DEC", "", "31-Jan-2024", "v1", "70.5"],
        ]
    )
    files, _ = simulated(2)
    samples = [flat.getvalue(), DASHBOARD, EUDRAVIGILANCE]
    samples += [content for name, content in files.items() if name.startswith("reports/")]
    rng, path, n_loaded = random.Random(1), tmp_path / "x.txt", 0
    outputs = {name: tmp_path / f"{name}.parquet" for name in output_schemas(LAYOUT)}
    for _ in range(int(os.environ.get("PVMART_FUZZ_ROUNDS", "20"))):
        for sample in samples:
            path.write_bytes(damaged(sample, rng))
            with contextlib.suppress(InputError):
                file = InputFile("reports/x.txt", path)
                n_loaded += parse_file(file, LAYOUT, {"dataset": "x"}, "auto", outputs).rows_loaded
    assert n_loaded > 0


def test_damaged_xml_quarters_end_in_rows_or_a_message(land_files):
    sample, rng, n_loaded = simulated(2)[0]["reports/r2.xml"], random.Random(1), 0
    for _ in range(int(os.environ.get("PVMART_FUZZ_ROUNDS", "20")) // 2):
        # Damage to the values alone gets past the XML parser.
        content = re.sub(
            rb"(?<=>)\w+",
            lambda value: damaged(value[0].decode(), rng) if rng.random() < 0.05 else value[0],
            sample.encode(),
        )
        with contextlib.suppress(InputError):
            n_loaded += land_files({"faers/ADR24Q1.xml": content}).audit[0]["rows_loaded"]
    assert n_loaded > 0
