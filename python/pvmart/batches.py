"""Evens out an engine's batches, and spreads them over the cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import chain, islice

import pyarrow as pa

Transform = Callable[[pa.Table], pa.Table]
N_WORKERS = min(os.cpu_count() or 1, 8)
# With fewer tables than this, starting processes takes longer than they save.
_LEAST_FOR_PROCESSES = 8
# A worker whose build was killed ends after this long.
_IDLE_SECONDS = 30
_worker_transform: Transform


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


def map_in_threads(transform: Transform, tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    return _map_in(ThreadPoolExecutor(N_WORKERS), transform, tables)


def map_in_processes(transform: Transform, tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """For a transform that often holds the interpreter's lock. Each worker gets one copy of it."""
    rest = iter(tables)
    first = list(islice(rest, _LEAST_FOR_PROCESSES))
    if len(first) < _LEAST_FOR_PROCESSES:
        yield from map_in_threads(transform, first)
        return
    # The standard library's pool would run the caller's main script again in each worker.
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        N_WORKERS, timeout=_IDLE_SECONDS, initializer=_keep, initargs=(transform,)
    )
    yield from _map_in(pool, _apply_kept, chain(first, rest))


def _map_in(pool: Executor, transform: Transform, tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """Results in order, holding only a few tables at once. `Executor.map` would read them all."""
    running: deque[Future[pa.Table]] = deque()
    with pool:
        for table in tables:
            running.append(pool.submit(transform, table))
            if len(running) > N_WORKERS + 1:
                yield running.popleft().result()
        yield from (each.result() for each in running)


def _keep(transform: Transform) -> None:
    global _worker_transform
    _worker_transform = transform


def _apply_kept(table: pa.Table) -> pa.Table:
    return _worker_transform(table)
