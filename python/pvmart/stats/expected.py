"""Expected counts summed over strata, as a product of the drug and event margins."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from pvmart.stats.gamma import distinct

_DRUGS_PER_BLOCK = 64


@dataclass(frozen=True)
class Margins:
    """One dataset's reports per stratum, for each drug and each event."""

    dataset: str
    drug_keys: pa.Array
    event_keys: pa.Array
    # Drugs by strata, sparse because most drug names are rare.
    drug_counts: sparse.csr_array
    # Events by strata: the share of the stratum's reports that have the event.
    event_shares: np.ndarray

    def rows_of(self, pairs: pa.Table) -> pa.Table:
        """The pairs that belong to this dataset."""
        is_ours = pc.equal(pairs["dataset"], self.dataset)
        return pairs if pc.all(is_ours).as_py() else pairs.filter(is_ours)

    def expected(self, pairs: pa.Table) -> np.ndarray:
        """The expected count of each pair. Fastest when pairs come sorted by drug."""
        drugs = pc.index_in(pairs["drug_key"], self.drug_keys).to_numpy()
        events = pc.index_in(pairs["event_key"], self.event_keys).to_numpy()
        present, drug_index = distinct(drugs)
        order = np.argsort(drug_index, kind="stable")
        firsts = np.arange(0, len(present), _DRUGS_PER_BLOCK)
        blocks = np.split(order, np.searchsorted(drug_index[order], firsts[1:]))
        expected = np.empty(len(drugs))
        for first, rows in zip(firsts, blocks, strict=False):
            block_events, event_index = distinct(events[rows])
            counts = self.drug_counts[present[first : first + _DRUGS_PER_BLOCK]].toarray()
            product = counts @ self.event_shares[block_events].T
            expected[rows] = product[drug_index[rows] - first, event_index]
        return expected

    def all_cells(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The expected count of every drug-event cell, in blocks, with how many cells share it.

        Rare names often have the same margins, so each distinct margin is multiplied once.
        """
        drug_rows, drug_weights = _distinct_rows(self.drug_counts)
        event_rows, event_weights = _distinct_rows(sparse.csr_array(self.event_shares))
        shares = np.ascontiguousarray(self.event_shares[event_rows].T)
        for first in range(0, len(drug_rows), _DRUGS_PER_BLOCK):
            block = slice(first, first + _DRUGS_PER_BLOCK)
            counts = self.drug_counts[drug_rows[block]]
            is_sparse = counts.nnz < 0.05 * np.prod(counts.shape)
            expected = (counts if is_sparse else counts.toarray()) @ shares
            yield expected.ravel(), np.outer(drug_weights[block], event_weights).ravel()


def margins_by_dataset(margins: pa.Table) -> dict[str, Margins]:
    """Split the rows of the `stratum_margins` macro into a `Margins` for each dataset."""
    return {
        dataset: _margins(dataset, margins.filter(pc.field("dataset") == dataset))
        for dataset in sorted(margins["dataset"].unique().to_pylist())
    }


def _margins(dataset: str, rows: pa.Table) -> Margins:
    # Keys are sorted so that sums run in one order, and two builds agree to the last digit.
    totals = rows.filter(pc.field("side") == "all").sort_by("stratum_key")

    def matrix(side: str) -> tuple[pa.Array, sparse.csr_array]:
        part = rows.filter(pc.field("side") == side)
        keys = part["item_key"].unique().sort()
        positions = (
            pc.index_in(part["item_key"], keys).to_numpy(),
            pc.index_in(part["stratum_key"], totals["stratum_key"]).to_numpy(),
        )
        counts = part["n_reports"].to_numpy().astype(float)
        return keys, sparse.csr_array((counts, positions), shape=(len(keys), len(totals)))

    (drug_keys, drug_counts), (event_keys, event_counts) = matrix("drug"), matrix("event")
    shares = event_counts.toarray() / totals["n_reports"].to_numpy()
    return Margins(dataset, drug_keys, event_keys, drug_counts, shares)


def _distinct_rows(matrix: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """One of each set of equal rows, and the set's size. A random projection tells rows apart."""
    signatures = matrix @ np.random.default_rng(0).random(matrix.shape[1])
    _, rows, sizes = np.unique(signatures, return_index=True, return_counts=True)
    return rows, sizes.astype(float)
