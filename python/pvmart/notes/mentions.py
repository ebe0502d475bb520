"""Finds the lexicon's concepts in notes, each with its context and any site of bleeding."""

from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pvmart.notes.context import NO_TRIGGER, Triggers, deciding_triggers
from pvmart.notes.forms import answer_edits, box_edits, sign_edits
from pvmart.notes.judging import CONTEXTS, is_given_once, settle
from pvmart.notes.markup import markup_edits
from pvmart.notes.measures import read_measure
from pvmart.notes.phrases import PhraseFinder
from pvmart.notes.rewriting import Rewritten
from pvmart.notes.sentences import Breaks, at_or_after, at_or_before, find_breaks, merge
from pvmart.notes.spelling import Speller
from pvmart.notes.tokens import Spans, Tokens, normalise

_FLAGGED = ("negated", "historical", "hypothetical", "other person", "allergy")
MENTIONS = pa.schema(
    [("note_id", pa.string()), ("start_offset", pa.int32()), ("end_offset", pa.int32())]
    + [(name, pa.string()) for name in ("concept", "kind", "drug_class", "bleeding_site")]
    + [("context", pa.string()), ("trigger", pa.string())]
    + [(f"is_{context}".replace(" ", "_"), pa.bool_()) for context in _FLAGGED]
    + [
        ("has_stated_cause", pa.bool_()),
        ("sentence_start", pa.int32()),
        ("sentence_end", pa.int32()),
        ("is_uncertain", pa.bool_()),
        ("extent", pa.string()),
        ("value", pa.float64()),
        ("fall", pa.float64()),
    ]
)
# Enough to spread the fixed cost of a pass, and few enough to keep memory small.
_CHARACTERS_AT_ONCE = 1_000_000
_SITE_REACH = 6


class MentionFinder:
    """Takes a table of `note_id` and `text`, and gives a row for each mention."""

    def __init__(
        self, lexicon: pa.Table, triggers: pa.Table, sites: pa.Table, as_written: bool = False
    ) -> None:
        """Takes the rows of `int_note_lexicon`, and of the seeds of triggers and site words.

        `as_written` is for texts that have no forms, markup or typing errors.
        """
        self.steps = () if as_written else (markup_edits, box_edits, answer_edits, sign_edits)
        self.lexicon = lexicon.sort_by([("term", "ascending"), ("concept", "ascending")])
        self.trigger_seed = triggers
        words = sorted((row["word"], row["site"], row["shows_blood"]) for row in sites.to_pylist())
        self.site_words, site_names, shows_blood = zip(*words, strict=True)
        self.site_names, self.shows_blood = pa.array(site_names), np.array(shows_blood)

    def __call__(self, notes: pa.Table) -> pa.Table:
        texts = pc.fill_null(notes["text"], "").to_pylist()
        ids = notes["note_id"].cast(pa.string()).combine_chunks()
        passes = np.cumsum([len(text) + 1 for text in texts]) // _CHARACTERS_AT_ONCE
        bounds = [*np.unique(passes, return_index=True)[1].tolist(), len(texts)]
        found = [self._find(ids[a:b], texts[a:b]) for a, b in pairwise(bounds)]
        return pa.concat_tables([MENTIONS.empty_table(), *found]).combine_chunks()

    @cached_property
    def _triggers(self) -> Triggers:
        return Triggers(self.trigger_seed)

    @cached_property
    def _finder(self) -> PhraseFinder:
        terms = self.lexicon["term"].to_pylist()
        return PhraseFinder(terms, self._triggers.phrases, normalise(self.site_words))

    @cached_property
    def _n_concepts(self) -> np.ndarray:
        """At each term's first row, how many rows it has: a combination product has several."""
        terms = self.lexicon["term"].combine_chunks().dictionary_encode().indices.to_numpy()
        return np.bincount(terms)[terms]

    @cached_property
    def _is_kind(self) -> dict[str, np.ndarray]:
        kinds = ("ignored", "blood", "bleeding", "measure")
        is_kind = {kind: pc.equal(self.lexicon["kind"], kind).to_numpy() for kind in kinds}
        drugs = (self.lexicon[name].to_pylist() for name in ("concept", "drug_class"))
        return is_kind | {
            "culprit": self.lexicon["drug_class"].is_valid().to_numpy(),
            "long term": ~np.array(list(map(is_given_once, *drugs))),
        }

    @cached_property
    def _speller(self) -> Speller:
        is_key = self._is_kind["bleeding"] | self._is_kind["culprit"]
        known = [*self.lexicon["term"].to_pylist(), *self._triggers.phrases, *self.site_words]
        is_own = pc.is_in(self.lexicon["source"], pa.array(["seed", "user"])).to_numpy()
        return Speller(self.lexicon["term"].filter(is_key & is_own).to_pylist(), known)

    def _find(self, ids: pa.Array, texts: list[str]) -> pa.Table:
        rewritten = [Rewritten(text, *self.steps) for text in texts]
        tokens = Tokens([note.text for note in rewritten])
        if self.steps:
            tokens.respell(self._speller.corrections)
        breaks = find_breaks(tokens)
        terms, triggers, sites = (
            spans[at_or_after(breaks.sentences, spans.starts + 1) >= spans.ends]
            for spans in self._finder.find(tokens)
        )
        terms, sites = terms.longest(), sites.longest()
        mentions = self._each_concept(terms[~self._is_kind["ignored"][terms.rows]])
        site_rows = self._nearest_sites(mentions, sites, tokens, breaks)
        # The word `blood` is a finding only beside a place where there should be none.
        is_kept = ~self._is_kind["blood"][mentions.rows] | (site_rows >= 0)
        mentions, site_rows = mentions[is_kept], site_rows[is_kept]

        notes = np.searchsorted(tokens.text_starts, tokens.starts[mentions.starts], "right") - 1
        origins = tokens.text_starts[notes]
        entries = self.lexicon.take(mentions.rows)
        nearby_sites = self.site_names.take(pa.array(site_rows, mask=site_rows < 0))
        sentence_starts = at_or_before(breaks.sentences, mentions.starts)
        sentence_starts += tokens.are(",", sentence_starts)
        sentence_ends = at_or_after(breaks.sentences, mentions.ends)
        starts = (
            tokens.starts[np.stack([mentions.starts, np.minimum(sentence_starts, mentions.starts)])]
            - origins
        )
        ends = tokens.ends[np.stack([mentions.ends, sentence_ends]) - 1] - origins
        bounds = np.searchsorted(notes, np.arange(len(texts) + 1))
        for note, (first, last) in zip(rewritten, pairwise(bounds), strict=True):
            if note.is_changed:
                starts[:, first:last] = note.original(starts[:, first:last], are_ends=False)
                ends[:, first:last] = note.original(ends[:, first:last], are_ends=True)
        kinds = pc.if_else(self._is_kind["measure"][mentions.rows], "finding", entries["kind"])
        deciding = deciding_triggers(self._triggers, triggers, tokens, breaks, mentions)
        columns = {
            "note_id": ids.take(notes),
            "start_offset": starts[0],
            "end_offset": ends[0],
            "concept": entries["concept"],
            "kind": pc.if_else(self._is_kind["blood"][mentions.rows], "bleeding", kinds),
            "drug_class": entries["drug_class"],
            "bleeding_site": pc.coalesce(entries["bleeding_site"], nearby_sites),
            "sentence_start": starts[1],
            "sentence_end": ends[1],
            **self._contexts(deciding, notes, mentions.rows),
            **self._values(mentions, tokens),
        }
        return pa.table(columns).select(MENTIONS.names).cast(MENTIONS)

    def _values(self, mentions: Spans, tokens: Tokens) -> dict[str, pa.Array]:
        values = np.full((len(mentions), 2), np.nan)
        for place in np.flatnonzero(self._is_kind["measure"][mentions.rows]):
            concept = self.lexicon["concept"][mentions.rows[place]].as_py()
            values[place] = read_measure(
                concept, tokens.text, tokens.ends[mentions.ends[place] - 1]
            )
        return {
            name: pa.array(column, mask=np.isnan(column))
            for name, column in zip(("value", "fall"), values.T, strict=True)
        }

    def _each_concept(self, terms: Spans) -> Spans:
        counts = self._n_concepts[terms.rows]
        repeated = terms[np.repeat(np.arange(len(terms)), counts)]
        within = np.arange(len(repeated)) - np.repeat(np.cumsum(counts) - counts, counts)
        return Spans(repeated.starts, repeated.ends, repeated.rows + within)

    def _nearest_sites(
        self, mentions: Spans, sites: Spans, tokens: Tokens, breaks: Breaks
    ) -> np.ndarray:
        """For each mention of blood or bleeding, the nearest site word in its clause, or -1."""
        nearest = np.full(len(mentions), -1)
        clauses = merge(breaks.sentences, tokens.find(","))
        for kind, words in (("bleeding", sites), ("blood", sites[self.shows_blood[sites.rows]])):
            wanted = self._is_kind[kind][mentions.rows]
            if not len(words):
                continue
            spans = mentions[wanted]
            following = np.searchsorted(words.starts, spans.ends)
            after, before = words[following % len(words)], words[following - 1]
            is_after = (following < len(words)) & (after.ends <= at_or_after(clauses, spans.ends))
            is_before = (following > 0) & (before.starts >= at_or_before(clauses, spans.starts))
            gap_after = np.where(is_after, after.starts - spans.ends, _SITE_REACH)
            gap_before = np.where(is_before, spans.starts - before.ends, _SITE_REACH)
            rows = np.where(gap_after <= gap_before, after.rows, before.rows)
            nearest[wanted] = np.where(np.minimum(gap_after, gap_before) < _SITE_REACH, rows, -1)
        return nearest

    def _contexts(
        self, triggers: dict[str, np.ndarray], notes: np.ndarray, terms: np.ndarray
    ) -> dict[str, pa.Array | np.ndarray]:
        is_bleed = self._is_kind["bleeding"][terms] | self._is_kind["blood"][terms]
        is_culprit, is_long_term = (self._is_kind[k][terms] for k in ("culprit", "long term"))
        rows = settle(triggers, notes, is_bleed, is_culprit, is_long_term)
        is_marked, is_minor = (is_bleed & (triggers[c] != NO_TRIGGER) for c in ("marked", "minor"))
        applies = dict(zip(CONTEXTS, rows != NO_TRIGGER, strict=True))
        first = np.argmax([*applies.values(), np.ones(rows.shape[1], dtype=bool)], axis=0)
        is_plain = first == len(CONTEXTS)
        deciding = rows[np.where(is_plain, 0, first), np.arange(len(first))]
        # What has resolved is no longer there, although it did happen.
        applies["negated"] = applies["negated"] | applies["resolved"]
        return {
            "context": pa.array([*CONTEXTS, "affirmed"]).take(first),
            "trigger": self._triggers.written.take(pa.array(deciding, mask=is_plain)),
            "has_stated_cause": triggers["cause"] != NO_TRIGGER,
            "is_uncertain": is_bleed & (triggers["uncertain"] != NO_TRIGGER),
            "extent": pa.array(["minor", "marked"]).take(
                pa.array(is_marked.astype(int), mask=~(is_marked | is_minor))
            ),
            **{f"is_{context}".replace(" ", "_"): applies[context] for context in _FLAGGED},
        }
