"""Parses one input file into Parquet files."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from pvmart.errors import InputError
from pvmart.landing.files import InputFile
from pvmart.landing.layout import EXTRA, Layout, Rows
from pvmart.landing.tables import read_rows
from pvmart.landing.values import RowConverter

REJECTED = "rejected_rows"
REJECTED_SCHEMA = pa.schema([("file", pa.string()), ("line", pa.int64()), ("reason", pa.string())])
# A file is refused when its rejected rows pass both of these.
MAX_REJECTED_ROWS = 10
MAX_REJECTED_SHARE = 0.01


@dataclass
class Tally:
    rows_loaded: int = 0
    rows_rejected: int = 0
    rows_repaired: int = 0
    values_unreadable: int = 0


def output_schemas(layout: Layout) -> dict[str, pa.Schema]:
    return layout.schemas | {REJECTED: REJECTED_SCHEMA}


def parse_file(
    file: InputFile,
    layout: Layout,
    constants: Mapping[str, object],
    date_order: str,
    outputs: Mapping[str, Path],
    has_spare_core: bool = False,
) -> Tally:
    """Write the file's tables to `outputs`, which has a path for each of `output_schemas`."""
    tally, first_fault = write_rows(file, layout, constants, date_order, outputs, has_spare_core)
    check_rejections(file.label, layout, tally, first_fault)
    return tally


def write_rows(
    file: InputFile,
    layout: Layout,
    constants: Mapping[str, object],
    date_order: str,
    outputs: Mapping[str, Path],
    has_spare_core: bool = False,
) -> tuple[Tally, str]:
    """Like `parse_file`, however many rows are rejected. Also gives the first such row's fault."""
    converter = RowConverter(file, layout, date_order)
    tally, first_fault = Tally(), ""
    with ExitStack() as stack:
        writers = {
            name: stack.enter_context(_open_writer(outputs[name], schema))
            for name, schema in output_schemas(layout).items()
        }

        def write(name: str, table: pa.Table) -> None:
            if table.num_rows:
                known = {**constants, "file": file.label}
                writers[name].write_table(_complete(table, writers[name].schema, known))

        runs = read_rows(file, layout)
        for rows in map(converter.convert, _read_ahead(runs) if has_spare_core else runs):
            write(layout.name, rows.table)
            if layout.extras_key:
                for extras in _extras(rows.table, layout):
                    write(f"{layout.name}_extras", extras)
            if rows.rejected:
                lines, reasons = zip(*rows.rejected, strict=True)
                write(REJECTED, pa.table({"line": lines, "reason": reasons}))
                first_fault = first_fault or f"line {lines[0]}: {reasons[0]}"
            # One line of the file may have become several rows, which are next to each other.
            n_repeats = np.count_nonzero(np.diff(rows.lines) == 0) if layout.prepare else 0
            tally.rows_loaded += len(rows.lines) - int(n_repeats)
            tally.rows_rejected += len(rows.rejected)
            tally.rows_repaired += rows.n_repaired

    converter.check_columns()
    tally.values_unreadable = converter.n_unreadable.total()
    return tally, first_fault


def _read_ahead(runs: Iterator[Rows]) -> Iterator[Rows]:
    """Read the next run of rows while this one is written, so that one file can use two cores."""
    with ThreadPoolExecutor(1) as reader:
        upcoming = reader.submit(next, runs, None)
        while rows := upcoming.result():
            upcoming = reader.submit(next, runs, None)
            yield rows


def _open_writer(path: Path, schema: pa.Schema) -> pq.ParquetWriter:
    repetitive = [field.name for field in schema if field.type != pa.int64()]
    return pq.ParquetWriter(path, schema, use_dictionary=repetitive, write_statistics=False)


def _complete(table: pa.Table, schema: pa.Schema, constants: Mapping[str, object]) -> pa.Table:
    """Fill the schema's other columns with their constant, or with NULL."""
    columns = [
        table[field.name]
        if field.name in table.column_names
        else pa.repeat(pa.scalar(constants.get(field.name), field.type), table.num_rows)
        for field in schema
    ]
    return pa.table(columns, schema=schema)


def _extras(table: pa.Table, layout: Layout) -> list[pa.Table]:
    keys = [key for key in layout.extras_key if key in table.column_names]
    extras = []
    for name in table.column_names:
        if name.startswith(EXTRA):
            pairs = table.select(keys).append_column("value", table[name])
            distinct = pairs.group_by([*keys, "value"], use_threads=False).aggregate([])
            names = pa.repeat(name.removeprefix(EXTRA), len(distinct))
            extras.append(distinct.append_column("column_name", names))
    return extras


def check_rejections(label: str, layout: Layout, tally: Tally, first_fault: str) -> None:
    rows_read = tally.rows_loaded + tally.rows_rejected
    allowed = 0 if layout.all_or_nothing else max(MAX_REJECTED_ROWS, MAX_REJECTED_SHARE * rows_read)
    if tally.rows_rejected > allowed:
        raise InputError(
            f"{label}: {tally.rows_rejected} of {rows_read} rows cannot be read. "
            f"The first is {first_fault}."
        )
