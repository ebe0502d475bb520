"""Gives each bleed the site that the words around it name."""

import numpy as np
import pyarrow as pa

from pvmart.notes.sentences import Breaks, at_or_after, at_or_before, merge
from pvmart.notes.tokens import Spans, Tokens

NO_SITE = -1
_REACH = 7


class Sites:
    def __init__(self, seed: pa.Table) -> None:
        rows = sorted((row["word"], row["site"], row["shows_blood"]) for row in seed.to_pylist())
        self.words, names, shows_blood = zip(*rows, strict=True)
        self.names, self._shows_blood = pa.array(names), np.array(shows_blood)

    def nearest(
        self, found: Spans, mentions: Spans, needs_blood: np.ndarray, tokens: Tokens, breaks: Breaks
    ) -> np.ndarray:
        """For each mention, the row of the nearest site word in its clause, or `NO_SITE`."""
        clauses = merge(breaks.sentences, tokens.find(","))
        showing = found[self._shows_blood[found.rows]]
        # A label and its answer are one statement, as in `Stool: loose, black`.
        labels = showing[tokens.are(":?", showing.ends)]
        beside = _nearest(showing, mentions, clauses)
        beside = np.where(beside >= 0, beside, _nearest(labels, mentions, breaks.sentences))
        return np.where(needs_blood, beside, _nearest(found, mentions, clauses))


def _nearest(words: Spans, mentions: Spans, clauses: np.ndarray) -> np.ndarray:
    if not len(words):
        return np.full(len(mentions), NO_SITE)
    following = np.searchsorted(words.starts, mentions.ends)
    after, before = words[following % len(words)], words[following - 1]
    is_after = (following < len(words)) & (after.ends <= at_or_after(clauses, mentions.ends))
    is_before = (following > 0) & (before.starts >= at_or_before(clauses, mentions.starts))
    gap_after = np.where(is_after, after.starts - mentions.ends, _REACH)
    gap_before = np.where(is_before, mentions.starts - before.ends, _REACH)
    rows = np.where(gap_after <= gap_before, after.rows, before.rows)
    return np.where(np.minimum(gap_after, gap_before) < _REACH, rows, NO_SITE)
