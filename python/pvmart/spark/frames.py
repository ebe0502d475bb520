"""Spark's side of `pvmart.engine`: Arrow tables to and from data frames."""

import pickle
from collections.abc import Callable, Iterable, Iterator

import pyarrow as pa
from pyspark import StorageLevel
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from pvmart.batches import filled

Transform = Callable[[pa.Table], pa.Table]


def to_frame(session: SparkSession, table: pa.Table) -> DataFrame:
    return session.createDataFrame(table).coalesce(1)


def map_batches(frame: DataFrame, transform: Transform, batch_rows: int) -> DataFrame:
    sample = transform(to_arrow_schema(frame.schema).empty_table())
    schema = from_arrow_schema(sample.schema).toNullable()
    # Spark has one type where Arrow has several, such as for text.
    arrow_schema = to_arrow_schema(schema)

    def run_on_executor(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for table in filled(batches, batch_rows):
            yield from transform(table.combine_chunks()).cast(arrow_schema).to_batches()

    return frame.mapInArrow(run_on_executor, schema)


def stream_summaries(frame: DataFrame, summarise: Transform, batch_rows: int) -> Iterator[pa.Table]:
    def packed(table: pa.Table) -> pa.Table:
        summaries = [pickle.dumps(summarise(table))] if len(table) else []
        return pa.table({"summary": pa.array(summaries, pa.binary())})

    summaries = map_batches(frame, packed, batch_rows).persist(StorageLevel.DISK_ONLY)
    try:
        # The iterator alone would keep one executor busy at a time.
        summaries.count()
        for row in summaries.toLocalIterator():
            yield pickle.loads(row.summary)
    finally:
        summaries.unpersist()
