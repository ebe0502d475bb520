"""Shuffles whole reports between a subset and its comparators, and recounts their features.

A report's pattern says which of the groups it is in. A shuffle hands the patterns out again, which
keeps every size and overlap. Reports of the commonest pattern are never drawn or counted: their
counts are what is left. The draw is split exactly among blocks of reports, each with a seed of its
own, so any run of reports can be counted alone and the parts add up to the same permutation.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from pvmart.vigipoint.scores import Cells

BLOCK_REPORTS = 2**16
# Steps of these sizes stay in the processor's cache.
_DRAWS_AT_ONCE = 2**15
_CELLS_AT_ONCE = 2**18


@dataclass(frozen=True)
class Population:
    """The reports in a subset or any of its comparators."""

    first_report: int
    # One bit for each report number from the first on.
    members: np.ndarray
    block_sizes: np.ndarray
    # The sizes of the patterns other than the commonest.
    pattern_sizes: np.ndarray
    # Which of those patterns each tally counts.
    tallies: np.ndarray
    # Each group, subset first, as a sum of the tallies and, last, the whole population.
    weights: np.ndarray
    group_sizes: np.ndarray

    @classmethod
    def of(cls, groups: Sequence[np.ndarray]) -> "Population":
        """`groups` are masks over report numbers: the subset, then each comparator."""
        members = np.logical_or.reduce(groups)
        first = int(members.argmax())
        codes = np.zeros(np.count_nonzero(members), dtype=np.int32)
        patterns = np.zeros((1, 0), dtype=np.int64)
        for group in groups:
            codes = 2 * codes + group[members]
            sizes = np.bincount(codes)
            used = np.flatnonzero(sizes)
            codes = (np.cumsum(sizes > 0, dtype=np.int32) - 1)[codes]
            patterns, sizes = np.column_stack([patterns[used // 2], used % 2]), sizes[used]

        commonest = sizes.argmax()
        differences = (np.delete(patterns, commonest, axis=0) - patterns[commonest]).T
        # Many overlapping comparators make more patterns than groups. Tally the fewer.
        if differences.shape[1] <= len(groups):
            tallies, weights = np.eye(differences.shape[1], dtype=bool), differences
        else:
            tallies, weights = differences != 0, np.diag(1 - 2 * patterns[commonest])
        return cls(
            first,
            np.packbits(members[first:]),
            np.bincount(np.flatnonzero(members[first:]) // BLOCK_REPORTS),
            np.delete(sizes, commonest),
            tallies,
            np.column_stack([weights, patterns[commonest]]),
            sizes @ patterns,
        )

    def in_block(self, block: int) -> np.ndarray:
        """The members' offsets from the start of the block."""
        bits = self.members[block * BLOCK_REPORTS // 8 : (block + 1) * BLOCK_REPORTS // 8]
        return np.flatnonzero(np.unpackbits(bits)).astype(np.int32)


class ReportRun:
    """The features of a run of reports, from (report, feature) pairs in any order."""

    def __init__(self, reports: np.ndarray, features: np.ndarray) -> None:
        if (reports[1:] < reports[:-1]).any():
            features = features[np.argsort(reports, kind="stable")]
        self.features, self.first_report = features, int(reports.min())
        # Where each report's features start, and where the last one's end.
        sizes = np.bincount(reports - (self.first_report - 1))
        self.starts = np.cumsum(sizes, dtype=np.int32)

    def block(self, first_report: int, columns: np.ndarray, n_columns: int) -> csr_array | None:
        """A matrix of reports by `columns[feature]`, whose last entry serves all higher ones."""
        offset = first_report - self.first_report
        if not -BLOCK_REPORTS < offset < len(self.starts) - 1:
            return None
        starts = self.starts.take(np.arange(offset, offset + BLOCK_REPORTS + 1), mode="clip")
        indices = columns.take(self.features[starts[0] : starts[-1]], mode="clip")
        ones = np.ones(len(indices), dtype=np.int32)
        return csr_array((ones, indices, starts - starts[0]), shape=(BLOCK_REPORTS, n_columns))


class Permutations:
    """Some permutations of one population, for the features that its study scores."""

    def __init__(
        self,
        population: Population,
        features: np.ndarray,
        missing: np.ndarray,
        n_permutations: int,
        seed: Sequence[int],
    ) -> None:
        """`missing` has, for each feature, the one that marks its covariate unknown, or else 0."""
        self.population, self.n_permutations, self.seed = population, n_permutations, tuple(seed)
        # Column 0 takes all other features, and is then cleared to stand for "never unknown".
        counted = np.union1d([0], np.union1d(features, missing))
        self.columns = np.zeros(counted[-1] + 2, dtype=np.int32)
        self.columns[counted] = np.arange(len(counted))
        self.feature_columns, self.missing_columns = self.columns[features], self.columns[missing]
        self.shape = n_permutations * len(population.tallies) + 1, len(counted)
        self.quotas = self._share_out()

    def _share_out(self) -> np.ndarray:
        """How many reports get each pattern, by block, permutation and pattern."""
        rng = np.random.default_rng([*self.seed, 0])
        room, sizes = self.population.block_sizes, self.population.pattern_sizes
        quotas = np.zeros((len(room), self.n_permutations, len(sizes)), dtype=np.int32)
        for permutation in range(self.n_permutations):
            left = room.copy()
            for pattern, size in enumerate(sizes):
                quotas[:, permutation, pattern] = rng.multivariate_hypergeometric(left, size)
                left -= quotas[:, permutation, pattern]
        return quotas

    def draw(self, block: int) -> Iterator[np.ndarray]:
        """The block's reports in each tally of each permutation, and last, all of its members."""
        rng = np.random.default_rng([*self.seed, block + 1])
        members = self.population.in_block(block)
        for quotas in self.quotas[block]:
            drawn = members[rng.choice(len(members), quotas.sum(), replace=False)]
            for patterns in self.population.tallies:
                yield drawn[np.repeat(patterns, quotas)]
        yield members

    def count(self, run: ReportRun) -> np.ndarray:
        """The run's part of the counts, with a row for each array that `draw` gives."""
        counts = np.zeros(self.shape, dtype=np.int32)
        for block in np.flatnonzero(self.population.block_sizes).tolist():
            first_report = self.population.first_report + block * BLOCK_REPORTS
            features = run.block(first_report, self.columns, self.shape[1])
            if features is not None:
                rows = list(self.draw(block))
                step = max(1, len(rows) * _DRAWS_AT_ONCE // sum(map(len, rows)))
                for start in range(0, len(rows), step):
                    counts[start : start + step] += _sum_rows(features, rows[start : start + step])
        counts[:, 0] = 0
        return counts

    def tables(self, counts: np.ndarray) -> Iterator[list[Cells]]:
        """From the sum of all runs, the cells against each comparator, a row per permutation."""
        weights, sizes = self.population.weights.astype(float), self.population.group_sizes
        tallies = counts[:-1].reshape(self.n_permutations, -1, self.shape[1])
        step = max(1, _CELLS_AT_ONCE // (len(sizes) * self.shape[1]))
        for start in range(0, self.n_permutations, step):
            groups = weights[:, :-1] @ tallies[start : start + step] + weights[:, -1:] * counts[-1]
            with_it = groups[..., self.feature_columns]
            without = sizes[:, None] - groups[..., self.missing_columns] - with_it
            subset, *comparators = ((with_it[:, g], without[:, g]) for g in range(len(sizes)))
            yield [Cells(*subset, *comparator) for comparator in comparators]


def _sum_rows(features: csr_array, selections: list[np.ndarray]) -> np.ndarray:
    """Three times as fast as a sparse product: gather the rows, and let each selection be one."""
    picked = features[np.concatenate(selections)]
    starts = picked.indptr[np.cumsum([0, *map(len, selections)])]
    shape = len(selections), features.shape[1]
    return csr_array((picked.data, picked.indices, starts), shape=shape).toarray()
