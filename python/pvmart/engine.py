"""Moves Arrow data between Python models and the engine that runs them.

On Spark a transform runs on the executors, so it must be picklable and keep no state.
"""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

import duckdb
import pyarrow as pa

from pvmart.batches import filled

# What `dbt.ref` gives a Python model, and what the model returns.
Relation = Any


def open_table(session: Any, name: str) -> Relation | None:
    """A table by its quoted name, or None if there is none."""
    if _spark(session):
        return session.table(name) if session.catalog.tableExists(name) else None
    try:
        return session.sql(f"select * from {name}")
    except (duckdb.CatalogException, duckdb.BinderException):
        return None


def select(relation: Relation, columns: Iterable[str]) -> Relation:
    """Some columns of a relation, whatever characters their names hold."""
    quote = "`" if _spark(relation) else '"'
    return relation.select(*(quote + name.replace(quote, 2 * quote) + quote for name in columns))


def fetch(relation: Relation) -> pa.Table:
    """Read a small relation whole. Do so before `map_batches`, which holds the connection."""
    if isinstance(relation, pa.RecordBatchReader):
        return relation.read_all()
    table = relation.toArrow() if _spark(relation) else relation.to_arrow_table()
    return table.combine_chunks()


def fetch_among(relation: Relation, column: str, keys: Iterable[int]) -> pa.Table:
    """Read the rows that have one of these keys."""
    return fetch(relation.filter(f"{column} in ({', '.join(f'{key:d}' for key in keys)})"))


def map_batches(
    relation: Relation,
    transform: Callable[[pa.Table], pa.Table],
    batch_rows: int = 500_000,
    spread: Callable[..., Iterator[pa.Table]] = map,
) -> Relation:
    """Stream a relation through `transform`, which must accept any split of the rows, even none.

    On DuckDB, `spread` may be one of the maps in `batches` that use every core.
    """
    if spark := _spark(relation):
        return spark.map_batches(relation, transform, batch_rows)
    reader = relation.to_arrow_reader(batch_rows)
    schema = transform(reader.schema.empty_table()).schema
    tables = (table.combine_chunks() for table in filled(reader, batch_rows))
    results = spread(transform, tables)
    batches = (batch for table in results for batch in table.to_batches())
    return pa.RecordBatchReader.from_batches(schema, batches)


def collect_batches(
    relation: Relation, summarise: Callable[[pa.Table], pa.Table], batch_rows: int = 500_000
) -> pa.Table:
    """Summarise each batch of a large relation, and gather the small summaries."""
    return fetch(map_batches(relation, summarise, batch_rows))


def stream_summaries(
    relation: Relation, summarise: Callable[[pa.Table], pa.Table], batch_rows: int
) -> Iterator[pa.Table]:
    """Like `collect_batches`, for summaries that the caller adds up and need not hold together."""
    if spark := _spark(relation):
        return spark.stream_summaries(relation, summarise, batch_rows)
    return map(summarise, filled(relation.to_arrow_reader(batch_rows), batch_rows))


def result(session: Any, table: pa.Table) -> Relation:
    """Make a small table the result of a model."""
    spark = _spark(session)
    return spark.to_frame(session, table) if spark else table


def _spark(handle: Any) -> ModuleType | None:
    """The Spark routines if this relation or session is Spark's. They need the optional extra."""
    is_spark = type(handle).__module__.startswith("pyspark.")
    return import_module("pvmart.spark.frames") if is_spark else None
