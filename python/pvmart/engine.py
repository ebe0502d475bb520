"""Moves Arrow data between Python models and the engine that runs them."""

from collections.abc import Callable, Iterator
from typing import Any

import pyarrow as pa

# What `dbt.ref` gives a Python model, and what the model returns.
Relation = Any


def fetch(relation: Relation) -> pa.Table:
    """Read a small relation whole. Do so before `map_batches`, which holds the connection."""
    return relation.to_arrow_table().combine_chunks()


def map_batches(
    relation: Relation, transform: Callable[[pa.Table], pa.Table], batch_rows: int = 500_000
) -> Relation:
    """Stream a relation through `transform`, which must accept any split of the rows, even none."""
    reader = relation.to_arrow_reader(batch_rows)
    schema = transform(reader.schema.empty_table()).schema
    results = map(transform, _filled(reader, batch_rows))
    batches = (batch for table in results for batch in table.to_batches())
    return pa.RecordBatchReader.from_batches(schema, batches)


def _filled(reader: pa.RecordBatchReader, batch_rows: int) -> Iterator[pa.Table]:
    """DuckDB ends a batch at each row group, and a transform may have a high cost per call."""
    held: list[pa.RecordBatch] = []
    for batch in reader:
        if held and sum(map(len, held)) + len(batch) > batch_rows:
            yield pa.Table.from_batches(held).combine_chunks()
            held = []
        held.append(batch)
    if held:
        yield pa.Table.from_batches(held).combine_chunks()


def collect_batches(relation: Relation, summarise: Callable[[pa.Table], pa.Table]) -> pa.Table:
    """Summarise each batch of a large relation, and gather the small summaries."""
    return map_batches(relation, summarise).read_all()


def stream_summaries(
    relation: Relation, summarise: Callable[[pa.Table], pa.Table], batch_rows: int
) -> Iterator[pa.Table]:
    """Like `collect_batches`, for summaries that the caller adds up and need not hold together."""
    # The reader gives no more than a row group at a time, whatever size is asked for.
    waiting: list[pa.RecordBatch] = []
    for batch in relation.to_arrow_reader(batch_rows):
        waiting.append(batch)
        if sum(map(len, waiting)) >= batch_rows:
            yield summarise(pa.Table.from_batches(waiting))
            waiting = []
    if waiting:
        yield summarise(pa.Table.from_batches(waiting))


def result(session: Any, table: pa.Table) -> Relation:
    """Make a small table the result of a model."""
    return table
