"""Describes an input table: its columns, and how its text is delimited."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
import pyarrow as pa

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
# Starts the name of a column that the layout lacks, so that it cannot clash with one that it has.
EXTRA = "+"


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
    # Text that is no value here, if not just `PLACEHOLDERS`. Its row is kept whatever the `need`.
    missing: tuple[str, ...] = ()
    # NA can be a value, such as Namibia, unless the file writes it in other columns too.
    may_hold_na: bool = False
    # Reads a value in place of the kind's own parser, and gives None if it cannot.
    parser: Callable[[str], object] | None = field(default=None, repr=False)
    # Only a reader fills it. A user's column of this name is a further column like any other.
    is_internal: bool = False
    # Free text about a patient, which is not read unless the user asks for it.
    is_narrative: bool = False

    @property
    def is_id(self) -> bool:
        return self.name.endswith("_id")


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
    # pvmart writes such files itself, with an apostrophe before what looks like a formula.
    guards_formulas: bool = False
    # Land all other columns in long form, as `<name>_extras`, beside the values of these.
    extras_key: tuple[str, ...] = ()
    # Stop at the first unreadable row: a definition with a row missing gives wrong results.
    all_or_nothing: bool = False
    # For a file that is not a table: gives its rows, as text under the columns' names.
    # Its address differs in each process, so it stays out of the key of landed files.
    reader: "Callable[[InputFile], Iterator[Rows]] | None" = field(default=None, repr=False)
    # For an input that comes in several formats: tells which a file is in, and reads it.
    recogniser: "Callable[[InputFile, Layout], Iterator[Rows]] | None" = field(
        default=None, repr=False
    )
    # Rewrites a table's rows of text before they are typed. It may make several rows of one.
    prepare: "Callable[[Layout, Callable[[], Iterator[Rows]]], Iterator[Rows]] | None" = field(
        default=None, repr=False
    )
    # `definitions/files.yml` sets the rest. Each rename is our name, then the file's.
    renames: tuple[tuple[str, str], ...] = ()
    encoding: str | None = None
    list_separator: str | None = None
    trusts_quotes: bool = False
    keeps_narratives: bool = False

    @cached_property
    def prose_columns(self) -> set[str]:
        return {column.name for column in self.columns if column.kind == "prose"}

    @property
    def is_verbatim(self) -> bool:
        """A format with one fixed separator has no placeholders or mangled ids."""
        return len(self.delimiters) == 1

    @property
    def schemas(self) -> dict[str, pa.Schema]:
        fields = list(self.constants)
        for column in self.columns:
            fields.append(pa.field(column.name, ARROW_TYPES[column.kind]))
            if column.kind == "partial_date":
                fields.append(pa.field(f"{column.name}_precision", pa.string()))
        schemas = {self.name: pa.schema(fields)}
        if self.extras_key:
            extras = [pa.field(n, pa.string()) for n in (*self.extras_key, "column_name", "value")]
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
    # What separated the fields, which tells what a comma in a number means.
    delimiter: str = ""


def fold(name: str) -> str:
    """Reduce a name to what people mean by it: `Report ID` and `report_id` are the same."""
    return re.sub(r"[^a-z0-9]", "", name.lower())
