"""Reads any supported table file as rows of text."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from pvmart.errors import InputError
from pvmart.landing.delimited import read_delimited
from pvmart.landing.files import InputFile
from pvmart.landing.header import find_header
from pvmart.landing.layout import Layout, Rows
from pvmart.landing.workbook import read_workbook


def read_rows(file: InputFile, layout: Layout) -> Iterator[Rows]:
    if layout.recogniser and not layout.reader:
        return layout.recogniser(file, layout)
    return read_table(file, layout)


def read_table(file: InputFile, layout: Layout) -> Iterator[Rows]:
    readers = {".parquet": _read_parquet, ".xlsx": read_workbook}
    reader = layout.reader or partial(readers.get(file.name.suffix, read_delimited), layout=layout)
    yield from layout.prepare(layout, partial(reader, file)) if layout.prepare else reader(file)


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
