"""Runs the permutations of every subset over the report features, which stay in the engine."""

import os
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from pvmart.engine import Relation, collect_batches, fetch, stream_summaries
from pvmart.errors import InputError
from pvmart.vigipoint.clauses import grouped
from pvmart.vigipoint.permutations import Permutations, Population, ReportRun, count_key_features
from pvmart.vigipoint.scores import OTHER_LEVELS, Rule

MAX_PERMUTATIONS = 10_000
_PERMUTATIONS_AT_ONCE = 100
# Counts that do not fit in this much memory wait for another pass over the features.
_PASS_BYTES = 2**28
_BATCH_ROWS = 2**23
CHANCE_SCHEMA = pa.schema(
    [(name, pa.int64()) for name in ("subset_key", "n_permutations", "max_chance_features")]
    + [(f"mean_chance_features{suffix}", pa.float64()) for suffix in ("", *OTHER_LEVELS)]
    + [("share_with_chance_feature", pa.float64())]
)


@dataclass(frozen=True)
class _Task:
    subset_key: int
    shrinkage: float
    permutations: Permutations


def count_chance_features(
    comparisons: Relation,
    report_sets: Relation,
    verdicts: Relation,
    report_features: Relation,
    rule: Rule,
    n_permutations: int,
    seed: int,
) -> pa.Table:
    """One row per subset, with the number of key features that its permutations find."""
    if n_permutations not in range(MAX_PERMUTATIONS + 1):
        raise InputError(f"The var key_feature_permutations must be from 0 to {MAX_PERMUTATIONS}.")
    if not isinstance(seed, int) or seed < 0:
        raise InputError("The var key_feature_seed must be a whole number, 0 or more.")
    if not n_permutations:
        return CHANCE_SCHEMA.empty_table()

    subsets = grouped(fetch(comparisons).sort_by("comparator").to_pylist(), "subset_key")
    sets = grouped(collect_batches(report_sets, _pack_sets).to_pylist(), "set_key")
    scored = _scored_features(verdicts)
    tasks = (
        task
        for key, rows in subsets.items()
        for task in _tasks(rows, sets, scored[key[0]], int(n_permutations), seed)
    )
    rules = rule.variants
    found: dict[int, list[np.ndarray]] = defaultdict(list)
    for batch in _passes(tasks):
        totals = _count(report_features, [task.permutations for task in batch])
        for task, counts in zip(batch, totals, strict=True):
            found[task.subset_key] += [
                count_key_features(tables, task.shrinkage, list(rules.values()))
                for tables in task.permutations.tables(counts)
            ]
    rows = [_summary(key, np.vstack(counts), rules) for key, counts in found.items()]
    return pa.Table.from_pylist(rows, CHANCE_SCHEMA)


def _pack_sets(members: pa.Table) -> pa.Table:
    """Reduce the members of each set to one bit a report."""
    lists = members.group_by("set_key", use_threads=False).aggregate([("report_number", "list")])
    firsts, bits = [], []
    for listed in lists["report_number_list"]:
        numbers = listed.values.to_numpy()
        mask = np.zeros(np.ptp(numbers) + 1, dtype=bool)
        mask[numbers - numbers.min()] = True
        firsts.append(numbers.min())
        bits.append(np.packbits(mask).tobytes())
    return pa.table(
        [lists["set_key"], pa.array(firsts, pa.int32()), pa.array(bits, pa.binary())],
        names=["set_key", "first_report", "bits"],
    )


def _unpack_sets(sets: list[list[dict[str, Any]]]) -> list[np.ndarray]:
    size = max(part["first_report"] + 8 * len(part["bits"]) for parts in sets for part in parts)
    masks = [np.zeros(size, dtype=bool) for _ in sets]
    for mask, parts in zip(masks, sets, strict=True):
        for part in parts:
            bits = np.unpackbits(np.frombuffer(part["bits"], np.uint8)).view(bool)
            mask[part["first_report"] :][: len(bits)] |= bits
    return masks


def _scored_features(verdicts: Relation) -> dict[int, pa.Table]:
    """For each subset, the features that can be key."""
    table = collect_batches(verdicts, _open_features)
    keys = table["subset_key"].to_numpy()
    by_subset = {key: table.filter(keys == key) for key in np.unique(keys).tolist()}
    return defaultdict(table.schema.empty_table, by_subset)


def _open_features(verdicts: pa.Table) -> pa.Table:
    columns = verdicts.select(["subset_key", "feature_id", "missing_id", "shrinkage"])
    return columns.filter(~verdicts["is_defining"].to_numpy().astype(bool))


def _tasks(
    comparisons: list[dict[str, Any]],
    sets: dict[tuple, list[dict[str, Any]]],
    scored: pa.Table,
    n_permutations: int,
    seed: int,
) -> Iterator[_Task]:
    first = comparisons[0]
    keys = [first["subset_key"], *(row["pool_key"] for row in comparisons)]
    subset, *pools = _unpack_sets([sets[(key,)] for key in keys])
    population = Population.of([subset, *(pool & ~subset for pool in pools)])
    features, missing = (
        scored["feature_id"].to_numpy(),
        scored["missing_id"].fill_null(0).to_numpy(),
    )
    shrinkage = scored["shrinkage"][0].as_py() if len(scored) else 1
    # Seeded by name, so that adding a study leaves the others' results as they were.
    name = zlib.crc32(f"{first['study']}\n{first['subset']}".encode())
    for done in range(0, n_permutations, _PERMUTATIONS_AT_ONCE):
        n = min(_PERMUTATIONS_AT_ONCE, n_permutations - done)
        permutations = Permutations(population, features, missing, n, (seed, name, done))
        yield _Task(first["subset_key"], shrinkage, permutations)


def _passes(tasks: Iterable[_Task]) -> Iterator[list[_Task]]:
    batch, size = [], 0
    for task in tasks:
        batch.append(task)
        each = task.permutations
        size += (
            4 * each.shape[0] * each.shape[1] + each.columns.nbytes + each.population.members.nbytes
        )
        if size > _PASS_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _count(report_features: Relation, permutations: list[Permutations]) -> list[np.ndarray]:
    totals = [np.zeros(each.shape, dtype=np.int32) for each in permutations]
    summarise = partial(_count_batch, permutations=permutations)
    for part in stream_summaries(report_features, summarise, _BATCH_ROWS):
        for position, counts in zip(part["position"].to_pylist(), part["counts"], strict=True):
            totals[position] += counts.values.to_numpy().reshape(totals[position].shape)
    return totals


def _count_batch(pairs: pa.Table, permutations: Sequence[Permutations]) -> pa.Table:
    run = ReportRun(pairs["report_number"].to_numpy(), pairs["feature_id"].to_numpy())
    # SciPy's sparse routines let go of the interpreter's lock.
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        counts = list(pool.map(lambda each: each.count(run).ravel(), permutations))
    arrays = [pa.ListArray.from_arrays([0, len(each)], each) for each in counts]
    return pa.table({"position": range(len(counts)), "counts": pa.chunked_array(arrays)})


def _summary(subset_key: int, found: np.ndarray, suffixes: Iterable[str]) -> dict[str, Any]:
    """`found` has a row per permutation and a column per rule, the chosen one first."""
    means = zip(suffixes, found.mean(axis=0), strict=True)
    return {
        "subset_key": subset_key,
        "n_permutations": len(found),
        "max_chance_features": found[:, 0].max(),
        "share_with_chance_feature": np.mean(found[:, 0] > 0),
        **{f"mean_chance_features{suffix}": mean for suffix, mean in means},
    }
