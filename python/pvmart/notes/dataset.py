"""Notes as a matrix of features, and their division into folds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from pvmart.notes.words import with_words

# How features are named in `note_features`.
DRUG_PREFIXES = ("drug: ", "class: ")
BROAD_PREFIXES = ("class: ", "site: ")
PATTERN_PREFIX = "pattern: "
MENTIONS_BLEEDING = "pattern: bleeding in any context"
_BROADEST = ("class: antithrombotic", "site: any")


def as_matrix(lists: pa.ChunkedArray, features: Sequence[str]) -> sparse.csr_array:
    """One row for each list of feature names. Names outside `features` are left out."""
    column = lists.combine_chunks()
    names = pc.list_flatten(column).cast(pa.string())
    positions = pc.index_in(names, pa.array(features, pa.string())).fill_null(-1).to_numpy()
    rows = pc.list_parent_indices(column).to_numpy()[positions >= 0]
    cells = (rows.astype(np.int32), positions[positions >= 0])
    return sparse.csr_array((np.ones(len(rows), np.float32), cells), (len(column), len(features)))


@dataclass(frozen=True)
class Labelled:
    """Labelled notes. Features run from broad to narrow, so that a tie goes to the broader."""

    features: np.ndarray
    matrix: sparse.csr_array
    labels: np.ndarray
    patients: np.ndarray
    meets_rule: np.ndarray
    texts: np.ndarray

    @classmethod
    def from_table(cls, notes: pa.Table) -> "Labelled":
        """Takes rows of `int_training_notes`."""
        features = with_words(notes)
        names = sorted(
            {MENTIONS_BLEEDING, *pc.list_flatten(features).unique().to_pylist()},
            key=lambda name: (name not in _BROADEST, not name.startswith(BROAD_PREFIXES), name),
        )
        return cls(
            np.array(names, dtype=object),
            as_matrix(features, names),
            notes["label"].to_numpy().astype(bool),
            np.unique(notes["patient"].to_numpy(), return_inverse=True)[1],
            notes["meets_rule"].to_numpy(),
            notes["text"].to_numpy(),
        )

    def rows(self, which: np.ndarray) -> "Labelled":
        columns = (self.matrix, self.labels, self.patients, self.meets_rule, self.texts)
        return Labelled(self.features, *(column[which] for column in columns))

    def starting_with(self, prefixes: str | tuple[str, ...]) -> np.ndarray:
        return np.array([name.startswith(prefixes) for name in self.features])

    @property
    def mentions_bleeding(self) -> np.ndarray:
        return self.matrix @ (self.features == MENTIONS_BLEEDING).astype(np.float32) > 0

    @property
    def n_rarer_patients(self) -> int:
        """The number of patients with a note of the label that fewer patients have."""
        return min(len(set(self.patients[self.labels == label])) for label in (False, True))

    def folds(self, n_folds: int, seed: int) -> np.ndarray:
        """Each note's fold. A patient's notes stay together, and both labels are dealt evenly."""
        patients = np.unique(self.patients, return_inverse=True)[1]
        kinds = np.sign(np.bincount(patients, self.labels)) - np.sign(
            np.bincount(patients, ~self.labels)
        )
        order = np.lexsort((np.random.default_rng(seed).permutation(len(kinds)), kinds))
        return (np.argsort(order) % max(2, min(n_folds, self.n_rarer_patients)))[patients]
