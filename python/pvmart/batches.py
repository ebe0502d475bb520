"""Joins an engine's small batches, since a transform may have a high cost per call."""

from collections.abc import Iterable, Iterator

import pyarrow as pa


def filled(batches: Iterable[pa.RecordBatch], batch_rows: int) -> Iterator[pa.Table]:
    """Tables of as many whole batches as fit in `batch_rows`, and of at least one."""
    held: list[pa.RecordBatch] = []
    for batch in batches:
        if held and sum(map(len, held)) + len(batch) > batch_rows:
            yield pa.Table.from_batches(held)
            held = []
        held.append(batch)
    if held:
        yield pa.Table.from_batches(held)
