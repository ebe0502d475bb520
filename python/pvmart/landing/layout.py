"""Describes an input table: its columns, and how its text is delimited."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
import pyarrow as pa

from pvmart.errors import InputError
from pvmart.landing.files import InputFile

# `prose` is kept exactly as written; `text` is trimmed. A `partial_date` may be a year or a month.
Kind = Literal["text", "prose", "integer", "number", "flag", "date", "partial_date"]
# What must be there: nothing, the column, or a value in every row.
Need = Literal["nothing", "column", "value"]

ARROW_TYPES: dict[Kind, pa.DataType] = {
    "text": pa.string(),
    "prose": pa.string(),
    "integer": pa.int64(),
    "number": pa.float64(),
    "flag": pa.bool_(),
    "date": pa.date32(),
    "partial_date": pa.date32(),
}
HEADER_SEARCH_ROWS = 50


class NoHeaderError(InputError):
    """No row of a file names the columns that a layout needs."""


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind = "text"
    need: Need = "nothing"
    aliases: tuple[str, ...] = ()
    # Each allowed spelling, as `fold` gives it, with the value that it stands for.
    choices: Mapping[str, str] | None = None
    # Reject a row whose value cannot be read, where the default is to take it as unknown.
    strict: bool = False
    # Reject a row with more characters than this here, and name it by its first column.
    max_length: int | None = None
    # Text that is no value here: one of the lists in `missing.py`. Other kinds need none.
    missing: tuple[str, ...] = ()
    # NA can be a value, such as Namibia, unless the file writes it in other columns too.
    may_hold_na: bool = False
    # Reads a value in place of the kind's own parser, and gives None if it cannot.
    parser: Callable[[str], object] | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Layout:
    """An input table, landed under `name`."""

    name: str
    columns: tuple[Column, ...]
    # Columns whose value comes from the file's name.
    constants: tuple[pa.Field, ...] = ()
    delimiters: str = ",;\t|"
    quoted: bool = True
    # For a file with no header row, the names of its first fields.
    fixed_header: tuple[str, ...] = ()
    # For a format that fixes it, the order of day and month.
    date_order: str | None = None
    # Split a line that holds several whole records, each starting with a numeric id.
    split_joined_records: bool = False
    # Land all other columns in long form, as `<name>_extras`, beside the value of this column.
    extras_key: str | None = None
    # Stop at the first unreadable row: a definition with a row missing gives wrong results.
    all_or_nothing: bool = False
    # For a file that is not a table: gives its rows, as text under the columns' names.
    # Its address differs in each process, so it stays out of the key of landed files.
    reader: "Callable[[InputFile], Iterator[Rows]] | None" = field(default=None, repr=False)

    @cached_property
    def prose_columns(self) -> set[str]:
        return {column.name for column in self.columns if column.kind == "prose"}

    @property
    def schemas(self) -> dict[str, pa.Schema]:
        fields = list(self.constants)
        for column in self.columns:
            fields.append(pa.field(column.name, ARROW_TYPES[column.kind]))
            if column.kind == "partial_date":
                fields.append(pa.field(f"{column.name}_precision", pa.string()))
        schemas = {self.name: pa.schema(fields)}
        if self.extras_key:
            extras = [pa.field(n, pa.string()) for n in (self.extras_key, "column_name", "value")]
            schemas[f"{self.name}_extras"] = pa.schema([*self.constants, *extras])
        return schemas


@dataclass(frozen=True)
class Job:
    """One file to land. With no layout, the file is only listed in the audit, with `status`."""

    file: InputFile
    layout: Layout | None = None
    constants: Mapping[str, object] = field(default_factory=dict)
    status: str = "ignored"


@dataclass
class Rows:
    """A run of a file's rows, as text, under the layout's column names."""

    table: pa.Table
    lines: np.ndarray
    rejected: list[tuple[int, str]] = field(default_factory=list)
    n_repaired: int = 0


@dataclass(frozen=True)
class Header:
    cells: list[str]
    # Where each wanted column is among the cells.
    positions: dict[str, int]

    @cached_property
    def width(self) -> int:
        """The number of cells, less any unnamed ones at the end."""
        return max(i for i, cell in enumerate(self.cells, start=1) if cell.strip())

    def repeats(self, row: Sequence[str]) -> bool:
        return all(fold(row[i]) == fold(self.cells[i]) for i in self.positions.values())


def fold(name: str) -> str:
    """Reduce a name to what people mean by it: `Report ID` and `report_id` are the same."""
    return re.sub(r"[^a-z0-9]", "", name.lower())


def find_header(label: str, layout: Layout, rows: Sequence[Sequence[str]]) -> tuple[int, Header]:
    """Pick the row that names the layout's columns, so that titles above it do no harm."""
    spellings = {fold(n): c.name for c in layout.columns for n in (c.name, *c.aliases)}
    needed = [column.name for column in layout.columns if column.need != "nothing"]
    named = [[spellings.get(fold(cell)) for cell in row] for row in rows] or [[]]
    best = max(range(len(named)), key=lambda i: (len(set(needed) & set(named[i])), -i))
    if missing := [name for name in needed if name not in named[best]]:
        cause = f"has no column {', '.join(missing)}" if any(map(any, rows)) else "is empty"
        raise NoHeaderError(f"{label} {cause}. Its header must name: {', '.join(needed)}.")

    cells = list(rows[best])
    positions: dict[str, int] = {}
    for position, (cell, name) in enumerate(zip(cells, named[best], strict=True)):
        if name is None and layout.extras_key:
            name = re.sub(r"[\W_]+", "_", cell.lower()).strip("_")
        if name in positions:
            raise InputError(f"{label} has two columns that mean {name}. Rename or remove one.")
        if name:
            positions[name] = position
    return best, Header(cells, positions)


def as_rows(header: Header, records: Sequence[Sequence[str]], lines: Sequence[int]) -> Rows:
    columns = {
        name: pa.array([record[position] for record in records], pa.string())
        for name, position in header.positions.items()
    }
    return Rows(pa.table(columns), np.array(lines, dtype=np.int64))
