"""Reads any supported table file as rows of text."""

from collections.abc import Iterator
from datetime import date, datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from python_calamine import CalamineError, CalamineWorkbook

from pvmart.errors import InputError
from pvmart.landing.delimited import read_delimited
from pvmart.landing.files import InputFile
from pvmart.landing.layout import HEADER_SEARCH_ROWS, Layout, Rows, as_rows, find_header


def read_rows(file: InputFile, layout: Layout) -> Iterator[Rows]:
    if layout.reader:
        return layout.reader(file)
    readers = {".parquet": _read_parquet, ".xlsx": _read_workbook}
    return readers.get(file.name.suffix, read_delimited)(file, layout)


def as_text_rows(table: pa.Table, first_row: int) -> Rows:
    """Typed columns as the text that a CSV would hold, so that one set of rules reads both."""
    columns = [pc.fill_null(column.cast(pa.string()), "") for column in table.columns]
    lines = np.arange(first_row, first_row + table.num_rows)
    return Rows(pa.table(columns, names=table.column_names), lines)


def _read_parquet(file: InputFile, layout: Layout) -> Iterator[Rows]:
    with file.open() as stream:
        try:
            parquet = pq.ParquetFile(stream, pre_buffer=False)
            header = find_header(file.label, layout, [parquet.schema_arrow.names])[1]
            names = [header.cells[position] for position in header.positions.values()]
            batch_rows = 2_000 if layout.prose_columns else 200_000
            first_row = 1
            for batch in parquet.iter_batches(batch_rows, columns=names):
                columns = pa.table(batch.select(names).columns, names=list(header.positions))
                yield as_text_rows(columns, first_row)
                first_row += batch.num_rows
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"{file.label} cannot be read as Parquet: {error}") from None


def _read_workbook(file: InputFile, layout: Layout) -> Iterator[Rows]:
    with file.open() as stream:
        try:
            workbook = CalamineWorkbook.from_filelike(stream)
            sheets = {name: _cells(workbook, name) for name in workbook.sheet_names}
        except CalamineError as error:
            raise InputError(f"{file.label} cannot be read as a workbook: {error}") from None

    found, faults = {}, []
    for name, cells in sheets.items():
        top = [list(map(_as_text, row)) for row in cells[:HEADER_SEARCH_ROWS]]
        try:
            found[name] = find_header(file.label, layout, top)
        except InputError as fault:
            faults.append(fault)
    if not found:
        raise faults[0]
    if len(found) > 1:
        raise InputError(f"{file.label} has the table on sheets {', '.join(found)}. Keep one.")

    [(name, (header_row, header))] = found.items()
    texts = enumerate((list(map(_as_text, row)) for row in sheets[name]), start=1)
    filled = {line: row for line, row in texts if line > header_row + 1 and "".join(row).strip()}
    yield as_rows(header, list(filled.values()), list(filled))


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
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, date | datetime) else str(cell)
