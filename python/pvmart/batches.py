"""Evens out an engine's batches."""

from collections.abc import Iterable, Iterator

import pyarrow as pa


def filled(batches: Iterable[pa.RecordBatch], batch_rows: int) -> Iterator[pa.Table]:
    """Tables of exactly `batch_rows`, but for the last.

    A transform may have a high cost per call, and its last digits can depend on which rows it is
    given together, so the engine's own batch sizes must not show through.
    """
    held: list[pa.RecordBatch] = []
    for batch in batches:
        held.append(batch)
        while sum(map(len, held)) >= batch_rows:
            table = pa.Table.from_batches(held)
            yield table.slice(0, batch_rows)
            held = table.slice(batch_rows).to_batches()
    if sum(map(len, held)):
        yield pa.Table.from_batches(held)
