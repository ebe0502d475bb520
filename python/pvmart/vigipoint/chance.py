"""Runs the permutations of every subset over the report features, which stay in the engine."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pvmart.batches import N_WORKERS
from pvmart.engine import Relation, collect_batches, fetch, select, stream_summaries
from pvmart.errors import InputError
from pvmart.rows import Row, grouped
from pvmart.vigipoint.permutations import Permutations, Population, ReportRun
from pvmart.vigipoint.scores import Cells, Rule, add_scores

MAX_PERMUTATIONS = 10_000
_PERMUTATIONS_AT_ONCE = 100
# Counts that do not fit in this much memory wait for another pass over the features.
_PASS_BYTES = 2**28
_BATCH_ROWS = 2**23

_FEATURE_COLUMNS = ("feature_key", "missing_key", "dataset", "covariate", "n_reports", "is_scored")
_COUNTS = pa.schema(
    [(name, pa.int64()) for name in ("subset_key", "permutation", "feature_key")]
    + [(name, pa.float64()) for name in (*Cells._fields, "shrinkage")]
)


@dataclass(frozen=True)
class _Task:
    subset_key: int
    shrinkage: float
    first_permutation: int
    feature_keys: np.ndarray
    permutations: Permutations


class _Numbers:
    """Numbers keys from 1, in the order given. The numbers live only as long as this model."""

    def __init__(self, keys: np.ndarray) -> None:
        order = np.argsort(keys)
        self.keys, self.numbers = keys[order], (order + 1).astype(np.int32)

    def of(self, keys: pa.ChunkedArray) -> np.ndarray:
        # Keys mostly come in runs, and each run is looked up once.
        runs = pc.run_end_encode(keys.combine_chunks())
        numbers = self.numbers[np.searchsorted(self.keys, runs.values.to_numpy())]
        return np.repeat(numbers, np.diff(runs.run_ends.to_numpy(), prepend=0))


def score_permutations(
    comparisons: pa.Table,
    clauses: pa.Table,
    features: Relation,
    reports: Relation,
    report_sets: Relation,
    report_features: Relation,
    rule: Rule,
    n_permutations: int,
    seed: int,
) -> pa.Table:
    """One row per subset, permutation, comparator and feature that is notable there."""
    if n_permutations not in range(MAX_PERMUTATIONS + 1):
        raise InputError(f"The var key_feature_permutations must be from 0 to {MAX_PERMUTATIONS}.")
    if not isinstance(seed, int) or seed < 0:
        raise InputError("The var key_feature_seed must be a whole number, 0 or more.")
    filled = comparisons.filter(pc.field("n_subset") > 0).sort_by("comparator")
    found = [_COUNTS.empty_table()]
    if n_permutations and len(filled):
        subsets = grouped(filled.to_pylist(), "subset_key")
        known = fetch(select(features, _FEATURE_COLUMNS)).sort_by("feature_key")
        scored = {key: _could_be_key(known, clauses, rows, rule) for key, rows in subsets.items()}
        counted = pc.unique(
            pa.chunked_array(
                [chunk for table in scored.values() for column in table for chunk in column.chunks],
                pa.int64(),
            )
        ).drop_null()
        numbers = _report_numbers(reports)
        members = select(report_sets, ("set_key", "report_key"))
        packed = collect_batches(members, partial(_pack_sets, reports=numbers), _BATCH_ROWS)
        sets = grouped(packed.to_pylist(), "set_key")
        tasks = (
            task
            for key, rows in subsets.items()
            for task in _tasks(rows, sets, scored[key], counted, int(n_permutations), seed)
        )
        for batch in _passes(tasks):
            count = partial(_count_batch, [task.permutations for task in batch], numbers, counted)
            totals = [np.zeros(task.permutations.shape, dtype=np.int32) for task in batch]
            for part in stream_summaries(report_features, count, _BATCH_ROWS):
                for place, counts in zip(part["place"].to_pylist(), part["counts"], strict=True):
                    totals[place] += counts.values.to_numpy().reshape(totals[place].shape)
            for task, counts in zip(batch, totals, strict=True):
                found += _notable(task, counts, rule)
    return add_scores(pa.concat_tables(found).combine_chunks(), rule)


def _report_numbers(reports: Relation) -> _Numbers:
    """Draws follow the real ids, and not the order of the input."""
    keys = fetch(select(reports.sort("dataset", "report_id"), ["report_key"]))
    return _Numbers(keys["report_key"].to_numpy())


def _could_be_key(
    features: pa.Table, clauses: pa.Table, comparisons: list[Row], rule: Rule
) -> pa.Table:
    """The features that a study scores, less names too rare for any shuffle to make key."""
    first = comparisons[0]
    own = clauses.filter(pc.field("study") == first["study"])
    # `isin` loses the type of an empty column, but not of an empty array.
    covariates = own.filter(pc.field("part") == "scope")["covariate"].combine_chunks()
    bins = own.filter(pc.field("part") == "bins")["feature_key"].combine_chunks()
    least = min(
        rule.least_over_represented(first["shrinkage"]),
        *(row["least_notable_count"] for row in comparisons),
    )
    is_scored = pc.field("is_scored") & pc.field("covariate").isin(covariates)
    is_rare = pc.field("covariate").isin(["drug", "event"]) & (pc.field("n_reports") < least)
    wanted = (pc.field("dataset") == first["dataset"]) & is_scored & ~is_rare
    return features.filter(wanted | pc.field("feature_key").isin(bins)).select(_FEATURE_COLUMNS[:2])


def _feature_numbers(keys: pa.ChunkedArray, counted: pa.Array) -> np.ndarray:
    """From 1, with 0 for no feature or one that is not counted."""
    return pc.index_in(keys, counted).fill_null(-1).to_numpy() + 1


def _pack_sets(members: pa.Table, reports: _Numbers) -> pa.Table:
    """Reduce the members of each set to one bit a report."""
    numbered = pa.table({"set_key": members["set_key"], "n": reports.of(members["report_key"])})
    lists = numbered.group_by("set_key", use_threads=False).aggregate([("n", "list")])
    firsts, bits = [], []
    for listed in lists["n_list"]:
        numbers = listed.values.to_numpy()
        mask = np.zeros(np.ptp(numbers) + 1, dtype=bool)
        mask[numbers - numbers.min()] = True
        firsts.append(numbers.min())
        bits.append(np.packbits(mask).tobytes())
    return pa.table(
        [lists["set_key"], pa.array(firsts, pa.int32()), pa.array(bits, pa.binary())],
        names=["set_key", "first_report", "bits"],
    )


def _unpack_sets(sets: list[list[Row]]) -> list[np.ndarray]:
    size = max(part["first_report"] + 8 * len(part["bits"]) for parts in sets for part in parts)
    masks = [np.zeros(size, dtype=bool) for _ in sets]
    for mask, parts in zip(masks, sets, strict=True):
        for part in parts:
            bits = np.unpackbits(np.frombuffer(part["bits"], np.uint8)).view(bool)
            mask[part["first_report"] :][: len(bits)] |= bits
    return masks


def _tasks(
    comparisons: list[Row],
    sets: dict[int, list[Row]],
    scored: pa.Table,
    counted: pa.Array,
    n_permutations: int,
    seed: int,
) -> Iterator[_Task]:
    first = comparisons[0]
    keys = [first["subset_key"], *(row["pool_key"] for row in comparisons)]
    subset, *pools = _unpack_sets([sets[key] for key in keys])
    population = Population.of([subset, *(pool & ~subset for pool in pools)])
    features, missing = (_feature_numbers(column, counted) for column in scored)
    feature_keys = scored["feature_key"].to_numpy()
    # Seeded by name, so that adding a study leaves the others' results as they were.
    name = zlib.crc32(f"{first['study']}\n{first['subset']}".encode())
    for done in range(0, n_permutations, _PERMUTATIONS_AT_ONCE):
        n = min(_PERMUTATIONS_AT_ONCE, n_permutations - done)
        permutations = Permutations(population, features, missing, n, (seed, name, done))
        yield _Task(first["subset_key"], first["shrinkage"], done, feature_keys, permutations)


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


def _count_batch(
    permutations: Sequence[Permutations], reports: _Numbers, counted: pa.Array, pairs: pa.Table
) -> pa.Table:
    run = ReportRun(
        reports.of(pairs["report_key"]), _feature_numbers(pairs["feature_key"], counted)
    )
    # SciPy's sparse routines let go of the interpreter's lock.
    with ThreadPoolExecutor(N_WORKERS) as pool:
        counts = list(pool.map(lambda each: each.count(run).ravel(), permutations))
    arrays = [pa.ListArray.from_arrays([0, len(each)], each) for each in counts]
    return pa.table({"place": range(len(counts)), "counts": pa.chunked_array(arrays)})


def _notable(task: _Task, counts: np.ndarray, rule: Rule) -> Iterator[pa.Table]:
    done = task.first_permutation
    for tables in task.permutations.tables(counts):
        permutation, feature = places = rule.find_notable(tables, task.shrinkage)
        for cells in tables:
            columns = [
                np.full(len(feature), task.subset_key),
                done + permutation,
                task.feature_keys[feature],
                *(cell[places] for cell in cells),
                np.full(len(feature), task.shrinkage),
            ]
            yield pa.table(columns, schema=_COUNTS)
        done += len(tables[0].subset_with)
