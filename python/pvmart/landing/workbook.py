"""Reads a table from whichever sheet of a workbook has its columns."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, datetime
from typing import IO

from python_calamine import CalamineError, CalamineWorkbook

from pvmart.errors import InputError
from pvmart.landing.files import InputFile
from pvmart.landing.header import HEADER_SEARCH_ROWS, MissingColumnsError, as_rows, find_header
from pvmart.landing.layout import Layout, Rows

# The library holds every cell between the first and the last, filled or not.
MAX_EMPTY_CELLS = 5_000_000
_EMPTY_CELLS_PER_FILLED = 20
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>')


def read_workbook(file: InputFile, layout: Layout) -> Iterator[Rows]:
    with file.open() as stream:
        content = stream.read()
    try:
        _refuse_far_cells(file.label, content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = {name: _cells(workbook, name) for name in workbook.sheet_names}
    except (CalamineError, zipfile.BadZipFile, zlib.error, NotImplementedError) as error:
        raise InputError(f"{file.label} cannot be read as a workbook: {error}") from None

    found, faults = {}, []
    for name, cells in {name: cells for name, cells in sheets.items() if cells}.items():
        top = [list(map(_as_text, row)) for row in cells[:HEADER_SEARCH_ROWS]]
        try:
            found[name] = find_header(file.label, layout, top)
        except InputError as fault:
            faults.append(fault)
    if not found:
        raise faults[0] if faults else MissingColumnsError(f"{file.label} is empty.")
    if len(found) > 1:
        raise InputError(f"{file.label} has the table on sheets {', '.join(found)}. Keep one.")

    [(name, (header_row, header))] = found.items()
    texts = enumerate((list(map(_as_text, row)) for row in sheets[name]), start=1)
    filled = {
        line: row
        for line, row in texts
        # A header that is merged down over two rows reads as itself twice.
        if line > header_row + 1 and "".join(row).strip() and not header.repeats(row)
    }
    yield as_rows(header, list(filled.values()), list(filled))


def _refuse_far_cells(label: str, content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            if "worksheets/" in name and name.endswith(".xml"):
                with archive.open(name) as sheet:
                    n_filled, n_rows, n_columns = _extent(sheet)
                allowed = MAX_EMPTY_CELLS + _EMPTY_CELLS_PER_FILLED * n_filled
                if n_rows * n_columns > allowed:
                    raise InputError(
                        f"{label} has a sheet of {n_rows:,} rows and {n_columns:,} columns, which "
                        f"is over the limit of {MAX_EMPTY_CELLS:,} empty cells. Delete the stray "
                        "cell far from the table, or save the table as CSV."
                    )


def _extent(sheet: IO[bytes]) -> tuple[int, int, int]:
    """The number of filled cells, and the last row and column that have one."""
    n_filled, n_rows, columns, rest = 0, 0, {b"A"}, b""
    while block := sheet.read(2**22):
        block, end, rest = (rest[-1000:] + block).rpartition(b">")
        cells = _FILLED_CELL.findall(block + end)
        n_filled += len(cells)
        n_rows = max([n_rows, *(int(row) for _, row in cells)])
        columns.update(column for column, _ in cells)
    numbers = (sum((c - 64) * 26**i for i, c in enumerate(reversed(name))) for name in columns)
    return n_filled, n_rows, max(numbers)


def _cells(workbook: CalamineWorkbook, name: str) -> list[list]:
    """A sheet's cells. A cell merged down a column stands for each of its rows."""
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
    cells = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in cells[top + 1 : bottom + 1]:
            row[left : left + 1] = cells[top][left : left + 1]
    return cells


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        # A spreadsheet keeps 15 digits, so a longer number is shown as the rounded one that it is.
        return str(int(cell)) if abs(cell) < 1e15 else f"{cell:.14E}"
    return cell.isoformat() if isinstance(cell, date | datetime) else str(cell)
