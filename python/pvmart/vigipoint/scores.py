"""Shrinkage odds ratios, and the rule that makes a feature key."""

from dataclasses import dataclass, replace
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
    def variants(self) -> dict[str, "Rule"]:
        return {"": self} | {key: replace(self, level=level) for key, level in OTHER_LEVELS.items()}

    def interval(
        self, cells: Cells, shrinkage: float | np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        return log2_interval(cells.subset_with, cells.expected, self.level, shrinkage)

    def paper_verdict(self, cells: Cells, shrinkage: float | np.ndarray) -> np.ndarray:
        """1 for over-represented, -1 for under-represented, else 0."""
        side = _side(*self.interval(cells, shrinkage), self.threshold)
        return np.where(cells.is_comparable, side, 0)

    def verdict(self, cells: Cells, shrinkage: float | np.ndarray) -> np.ndarray:
        """The paper's verdict, where the feature's absence also differs, the other way.

        Otherwise five reports that all have a common value would expect none, and make it key.
        """
        verdict = self.paper_verdict(cells, shrinkage)
        absence = _side(*self.interval(cells.absence, shrinkage), 0)
        return np.where(absence == -verdict, verdict, 0)


def add_scores(counts: pa.Table, rule: Rule) -> pa.Table:
    """Score rows that have `shrinkage` and the fields of `Cells`."""
    cells = Cells(*(counts[name].to_numpy() for name in Cells._fields))
    shrinkage = counts["shrinkage"].to_numpy()
    scores = {"log2_or": cells.log2_or(shrinkage)}
    for name, side in (("log2_or", cells), ("absence_log2_or", cells.absence)):
        scores[f"{name}_lower"], scores[f"{name}_upper"] = rule.interval(side, shrinkage)
    verdicts = {"paper_verdict": rule.paper_verdict(cells, shrinkage)} | {
        f"verdict{suffix}": each.verdict(cells, shrinkage) for suffix, each in rule.variants.items()
    }
    for name, values in scores.items():
        counts = counts.append_column(name, pa.array(values, mask=~cells.is_comparable))
    for name, values in verdicts.items():
        counts = counts.append_column(name, pa.array(values, pa.int32()))
    return counts


def _side(lower: np.ndarray, upper: np.ndarray, threshold: float) -> np.ndarray:
    return (lower > threshold).astype(np.int32) - (upper < -threshold)
