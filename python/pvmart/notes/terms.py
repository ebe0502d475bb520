"""The lexicon as arrays, with what the finder needs to know of each row."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pvmart.notes.judging import Subjects, is_given_for_relief, is_given_once, is_regular
from pvmart.notes.tokens import Spans

_ALL_CLEARS = ("normal head scan", "normal scan", "reassurance")


class Terms:
    def __init__(self, lexicon: pa.Table) -> None:
        self.rows = lexicon.sort_by([("term", "ascending"), ("concept", "ascending")])
        self.phrases: list[str] = self.rows["term"].to_pylist()
        self.is_kind = {
            kind: pc.equal(self.rows["kind"], kind).to_numpy()
            for kind in ("ignored", "blood", "bleeding", "measure")
        }
        self.is_bleed = self.is_kind["bleeding"] | self.is_kind["blood"]
        self.is_culprit = self.rows["drug_class"].is_valid().to_numpy()
        drugs = list(
            zip(*self.rows.select(["concept", "drug_class"]).to_pydict().values(), strict=True)
        )
        self._facts = (
            self._numbered("concept"),
            self._numbered("drug_class"),
            self.is_bleed,
            self.is_culprit,
            np.array([concept == drug_class for concept, drug_class in drugs], dtype=bool),
            np.array([not is_given_once(*drug) for drug in drugs], dtype=bool),
            np.array([is_regular(*drug) for drug in drugs], dtype=bool),
            np.array([is_given_for_relief(*drug) for drug in drugs], dtype=bool),
        )
        self._is_supplied = pc.equal(self.rows["source"], "user").to_numpy()
        self._is_all_clear = pc.is_in(self.rows["concept"], pa.array(_ALL_CLEARS)).to_numpy()
        terms = self._numbered("term")
        # At each term's first row, how many rows it has: a combination product has several.
        self._n_concepts = np.bincount(terms)[terms]

    def own(self, is_wanted: np.ndarray) -> list[str]:
        """Those of the wanted terms that come from the seed or the site."""
        is_own = pc.is_in(self.rows["source"], pa.array(["seed", "user"])).to_numpy()
        return self.rows["term"].filter(is_own & is_wanted).to_pylist()

    def mentions(self, found: Spans) -> Spans:
        """A span for each concept of each term that is no part of a longer one."""
        # `No free fluid` is an all-clear, and also denies a site's own term `free fluid`.
        beside = found[~self._is_all_clear[found.rows]].longest()
        found = found.longest().joined(beside[self._is_supplied[beside.rows]])
        found = found[~self.is_kind["ignored"][found.rows]]
        counts = self._n_concepts[found.rows]
        repeated = found[np.repeat(np.arange(len(found)), counts)]
        within = np.arange(len(repeated)) - np.repeat(np.cumsum(counts) - counts, counts)
        return Spans(repeated.starts, repeated.ends, repeated.rows + within)

    def subjects(self, notes: np.ndarray, rows: np.ndarray) -> Subjects:
        return Subjects(notes, *(facts[rows] for facts in self._facts))

    def _numbered(self, column: str) -> np.ndarray:
        return (
            self.rows[column].fill_null("").combine_chunks().dictionary_encode().indices.to_numpy()
        )
