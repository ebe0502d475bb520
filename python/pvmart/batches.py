"""Evens out an engine's batches, and spreads them over the cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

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


def map_in_threads(
    transform: Callable[[pa.Table], pa.Table], tables: Iterable[pa.Table]
) -> Iterator[pa.Table]:
    """Results in order, holding only a few tables at once. `Executor.map` would read them all."""
    n_threads = min(os.cpu_count() or 1, 8)
    running: deque[Future[pa.Table]] = deque()
    with ThreadPoolExecutor(n_threads) as pool:
        for table in tables:
            running.append(pool.submit(transform, table))
            if len(running) > n_threads:
                yield running.popleft().result()
        yield from (each.result() for each in running)
