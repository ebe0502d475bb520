"""Shrinkage odds ratios and their intervals. SQL judges them, in the macro `verdict`."""

from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from pvmart.errors import InputError
from pvmart.stats.gamma import log2_interval
from pvmart.stats.gamma_table import LEVELS

# Beside the chosen width of interval, these are always tried. The keys end the names of columns.
OTHER_LEVELS = {"_95": 0.95, "_99": 0.99, "_999": 0.999}


class Cells(NamedTuple):
    """Reports with and without a feature, among those where its covariate is known."""

    subset_with: np.ndarray
    subset_without: np.ndarray
    comparator_with: np.ndarray
    comparator_without: np.ndarray

    @property
    def expected(self) -> np.ndarray:
        return self.subset_without * (
            self.comparator_with / np.maximum(self.comparator_without, 0.5)
        )

    @property
    def absence(self) -> "Cells":
        return Cells(
            self.subset_without, self.subset_with, self.comparator_without, self.comparator_with
        )

    @property
    def is_comparable(self) -> np.ndarray:
        return self.comparator_with + self.comparator_without > 0

    def log2_or(self, shrinkage: float | np.ndarray) -> np.ndarray:
        return np.log2((self.subset_with + shrinkage) / (self.expected + shrinkage))


@dataclass(frozen=True)
class Rule:
    level: float = 0.99
    threshold: float = 0.5

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise InputError(f"The var key_feature_level must be one of {str(LEVELS)[1:-1]}.")
        if not isinstance(self.threshold, int | float) or self.threshold < 0:
            raise InputError("The var key_feature_threshold must be a number, 0 or more.")

    @property
    def levels(self) -> dict[str, float]:
        return {"": self.level} | OTHER_LEVELS

    def least_over_represented(self, shrinkage: float) -> int:
        """No feature with fewer reports than this can clear the threshold, at any level."""
        for n_reports in (2**power for power in count(1)):
            lower, _ = self._narrowest_interval(np.array([n_reports]), np.zeros(1), shrinkage)
            if lower[0] > self.threshold or n_reports > 2**40:
                break
        return n_reports // 2 + 1 if n_reports > 2 else 1

    def find_notable(self, tables: list[Cells], shrinkage: float) -> tuple[np.ndarray, ...]:
        """Where features differ at all from every comparator. Only those need judging."""
        # An interval holds its estimate, so few features need one.
        places = np.nonzero(np.abs(tables[0].log2_or(shrinkage)) > self.threshold)
        for whole in tables:
            cells = Cells(*(cell[places] for cell in whole))
            lower, upper = self._narrowest_interval(cells.subset_with, cells.expected, shrinkage)
            places = tuple(axis[(lower > 0) | (upper < 0)] for axis in places)
        return places

    def _narrowest_interval(
        self, observed: np.ndarray, expected: np.ndarray, shrinkage: float
    ) -> tuple[np.ndarray, np.ndarray]:
        return log2_interval(observed, expected, min(self.levels.values()), shrinkage)


def add_scores(counts: pa.Table, rule: Rule) -> pa.Table:
    """Score rows that have `shrinkage` and the fields of `Cells`, with limits at every level."""
    cells = Cells(*(counts[name].to_numpy() for name in Cells._fields))
    shrinkage = counts["shrinkage"].to_numpy()
    scores = {"log2_or": cells.log2_or(shrinkage)}
    for suffix, level in rule.levels.items():
        for name, side in (("log2_or", cells), ("absence_log2_or", cells.absence)):
            limits = log2_interval(side.subset_with, side.expected, level, shrinkage)
            scores[f"{name}_lower{suffix}"], scores[f"{name}_upper{suffix}"] = limits
    for name, values in scores.items():
        counts = counts.append_column(name, pa.array(values, mask=~cells.is_comparable))
    return counts
