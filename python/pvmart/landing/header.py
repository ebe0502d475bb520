"""Finds a table's header among its first rows."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from pvmart.errors import InputError
from pvmart.landing.layout import EXTRA, Layout, Rows, fold

HEADER_SEARCH_ROWS = 50
# What pandas and R call a column of row numbers that they once wrote with no name.
_ROW_NUMBERS = re.compile(r"Unnamed: \d+|\.\.\.\d+|__index_level_\d+__")


class MissingColumnsError(InputError):
    """The file is not a table of this layout, though it may be one of another."""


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
        return all(row[i].strip() == self.cells[i].strip() for i in self.positions.values())


def find_header(label: str, layout: Layout, rows: Sequence[Sequence[str]]) -> tuple[int, Header]:
    """Pick the row that names the layout's columns, so that titles above it do no harm."""
    renamed = dict(layout.renames)
    columns = [c for c in layout.columns if not c.is_internal and c.name not in renamed]
    spellings = {fold(n): c.name for c in columns for n in (c.name, *c.aliases)}
    # The user's own names may be in any script.
    theirs = {_snake(name): ours for ours, name in renamed.items()}
    needed = [c.name for c in layout.columns if c.need != "nothing" or c.name in renamed]
    named = [[theirs.get(_snake(c)) or spellings.get(fold(c)) for c in row] for row in rows] or [[]]
    best = max(range(len(named)), key=lambda i: (len(set(needed) & set(named[i])), -i))
    if missing := [name for name in needed if name not in named[best]]:
        if not any(map(any, rows)):
            raise MissingColumnsError(f"{label} is empty. It needs: {', '.join(needed)}.")
        raise MissingColumnsError(_advice(label, missing, needed, renamed))

    cells = list(rows[best])
    unwanted = {c.name for c in layout.columns if c.is_narrative and not layout.keeps_narratives}
    positions: dict[str, int] = {}
    for position, (cell, name) in enumerate(zip(cells, named[best], strict=True)):
        if not name and layout.extras_key and _snake(cell) and not _ROW_NUMBERS.fullmatch(cell):
            is_replaced = _snake(cell) in renamed
            name = EXTRA + ("other_" if is_replaced else "") + _snake(cell)
        if name in positions:
            raise InputError(
                f"{label} has two columns that mean {name.removeprefix(EXTRA)}. "
                "Rename or remove one."
            )
        if name and name not in unwanted:
            positions[name] = position
    return best, Header(cells, positions)


def as_rows(header: Header, records: Sequence[Sequence[str]], lines: Sequence[int]) -> Rows:
    columns = {
        name: pa.array([record[position] for record in records], pa.string())
        for name, position in header.positions.items()
    }
    return Rows(pa.table(columns), np.array(lines, dtype=np.int64))


def _snake(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")


def _advice(label: str, missing: list[str], needed: list[str], renamed: dict[str, str]) -> str:
    # The file's own cells are not shown: with no header, they would be about a patient.
    names = ", ".join(renamed.get(name, name) for name in missing)
    message = f"{label} has no column {names}. Its header must name: {', '.join(needed)}."
    if "/" not in label:
        return message
    key = label if re.fullmatch(r"[\w./-]+", label) else json.dumps(label, ensure_ascii=False)
    lines = "".join(f"\n    {name}: YOUR COLUMN" for name in missing)
    return f"{message} Or give its own names in definitions/files.yml:\n\n{key}:\n  columns:{lines}"
