"""Runs the pages' queries, and keeps each one's text with its rows."""

import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from textwrap import dedent
from typing import Any

import cachetools
import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from pvmart.errors import InputError
from pvmart.pages.small_counts import withhold
from pvmart.rows import Row

_CACHE_BYTES = 2**29
_QUERIES_AT_ONCE = 4


@dataclass
class Answer:
    sql: str
    fetch: Callable[[], pa.Table]
    is_of_patients: bool = False
    # The exported table that has these rows, if one does.
    name: str = ""

    @cached_property
    def table(self) -> pa.Table:
        return self.fetch()

    @cached_property
    def rows(self) -> list[Row]:
        return self.read(self.table)

    @property
    def first(self) -> Row:
        """The first row, or an empty one."""
        return next(iter(self.read(self.table.slice(0, 1))), {})

    def __len__(self) -> int:
        return self.table.num_rows

    def __iter__(self) -> Iterator[Row]:
        for batch in self.table.to_batches(10_000):
            yield from self.read(batch)

    def only(self, condition: pc.Expression) -> "Answer":
        return replace(self, fetch=lambda: self.table.filter(condition))

    def totals(self, *names: str) -> Row:
        return self.read(pa.table({name: [pc.sum(self.table[name]).as_py()] for name in names}))[0]

    def count_true(self, name: str) -> int:
        return pc.sum(self.table[name]).as_py() or 0

    def read(self, part: pa.Table | pa.RecordBatch) -> list[Row]:
        rows = part.to_pylist()
        return list(map(withhold, rows)) if self.is_of_patients else rows


class Asker:
    """Starts each query at once, so that those of one page run side by side."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._pool = ThreadPoolExecutor(_QUERIES_AT_ONCE)

        def run(sql: str) -> pa.Table:
            try:
                with connection.cursor() as cursor:
                    return cursor.sql(sql).to_arrow_table()
            except duckdb.InvalidInputException as error:
                # This is how a macro refuses an argument.
                raise InputError(str(error).removeprefix("Invalid Input Error: ")) from None

        cache: Any = cachetools.LRUCache(_CACHE_BYTES, lambda table: table.nbytes + 10_000)
        self._run = cachetools.cached(cache, lock=threading.Lock())(run)

    def ask(self, sql: str, is_of_patients: bool = False) -> Answer:
        sql = dedent(sql).strip()
        return Answer(sql, self._pool.submit(self._run, sql).result, is_of_patients)


def literal(value: Any) -> str:
    """A value as SQL. Queries are whole texts, so that a reader can paste them into a client."""
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(literal, value))}]"
    return str(value) if isinstance(value, int) else "'" + str(value).replace("'", "''") + "'"


def call(macro: str, *values: Any, **named: Any) -> str:
    """A call of a table macro, less the named arguments that are empty."""
    given = [
        f"{name} := {literal(value)}" for name, value in named.items() if value or value is False
    ]
    return f"{macro}({', '.join([*map(literal, values), *given])})"


def equals(keys: Mapping[str, Any]) -> str:
    return " and ".join(f"{name} = {literal(value)}" for name, value in keys.items())
