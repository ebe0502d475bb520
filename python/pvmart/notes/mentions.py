"""Finds the lexicon's concepts in notes, each with its context and any site of bleeding."""

from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pvmart.notes.cleaning import Cleaner
from pvmart.notes.context import deciding_triggers
from pvmart.notes.judging import CONTEXTS, Subjects, settle
from pvmart.notes.measures import read_measure
from pvmart.notes.phrases import PhraseFinder
from pvmart.notes.rewriting import Rewritten
from pvmart.notes.sentences import Breaks, at_or_after, at_or_before, find_breaks
from pvmart.notes.sites import Sites
from pvmart.notes.terms import Terms
from pvmart.notes.tokens import Spans, Tokens, normalise
from pvmart.notes.triggers import NO_TRIGGER, Triggers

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
        ("is_reported", pa.bool_()),
        ("is_timed", pa.bool_()),
    ]
)
# Enough to spread the fixed cost of a pass, and few enough to keep memory small.
_CHARACTERS_AT_ONCE = 2_000_000


class MentionFinder:
    """Takes a table of `note_id` and `text`, and gives a row for each mention."""

    def __init__(
        self, lexicon: pa.Table, triggers: pa.Table, sites: pa.Table, as_written: bool = False
    ) -> None:
        """Takes the rows of `int_note_lexicon`, and of the seeds of triggers and site words.

        `as_written` is for texts that have no forms, markup or typing errors.
        """
        self.terms, self._triggers, self._sites = Terms(lexicon), Triggers(triggers), Sites(sites)
        phrases = self._triggers.phrases, normalise(self._sites.words)
        self._finder = PhraseFinder(self.terms.phrases, *phrases)
        self._cleaner = None if as_written else Cleaner(self.terms, [*phrases[0], *phrases[1]])

    def __call__(self, notes: pa.Table) -> pa.Table:
        texts = pc.fill_null(notes["text"], "").to_pylist()
        ids = notes["note_id"].cast(pa.string()).combine_chunks()
        passes = np.cumsum([len(text) + 1 for text in texts]) // _CHARACTERS_AT_ONCE
        bounds = [*np.unique(passes, return_index=True)[1].tolist(), len(texts)]
        found = [self._find(ids[a:b], texts[a:b]) for a, b in pairwise(bounds)]
        return pa.concat_tables([MENTIONS.empty_table(), *found]).combine_chunks()

    def _find(self, ids: pa.Array, texts: list[str]) -> pa.Table:
        rewritten = list(map(self._cleaner or Rewritten, texts))
        tokens = Tokens([note.text for note in rewritten])
        if self._cleaner:
            tokens.respell(self._cleaner.speller.corrections)
        breaks = find_breaks(tokens)
        terms, triggers, sites = (
            _within_sentences(spans, breaks, len(tokens)) for spans in self._finder.find(tokens)
        )
        mentions, site_names = self._with_sites(
            self.terms.mentions(terms), sites.longest(), tokens, breaks
        )
        notes = np.searchsorted(tokens.text_starts, tokens.starts[mentions.starts], "right") - 1
        subjects = self.terms.subjects(notes, mentions.rows)
        deciding = deciding_triggers(self._triggers, triggers, tokens, breaks, mentions, subjects)
        entries = self.terms.rows.take(mentions.rows)
        is_measure = self.terms.is_kind["measure"][mentions.rows]
        kinds = pc.if_else(is_measure, "finding", entries["kind"])
        columns = {
            "note_id": ids.take(notes),
            "concept": entries["concept"],
            "kind": pc.if_else(subjects.is_bleed, "bleeding", kinds),
            "drug_class": entries["drug_class"],
            "bleeding_site": site_names,
            **_offsets(mentions, notes, rewritten, tokens, breaks),
            **self._contexts(deciding, subjects),
            **_values(entries["concept"], tokens.ends[mentions.ends - 1], is_measure, tokens.text),
        }
        return pa.table(columns).select(MENTIONS.names).cast(MENTIONS)

    def _with_sites(
        self, mentions: Spans, sites: Spans, tokens: Tokens, breaks: Breaks
    ) -> tuple[Spans, pa.Array]:
        is_blood = self.terms.is_kind["blood"][mentions.rows]
        is_bleed = self.terms.is_bleed[mentions.rows]
        rows = np.full(len(mentions), -1)
        rows[is_bleed] = self._sites.nearest(
            sites, mentions[is_bleed], is_blood[is_bleed], tokens, breaks
        )
        nearby = self._sites.names.take(pa.array(rows, mask=rows < 0))
        names = pc.coalesce(self.terms.rows["bleeding_site"].take(mentions.rows), nearby)
        # `blood` is a finding only beside a place where there should be none, and `black` only
        # beside a word of its own site.
        is_kept = ~is_blood | pc.equal(names, nearby).fill_null(False).to_numpy()
        return mentions[is_kept], names.filter(is_kept)

    def _contexts(
        self, triggers: dict[str, np.ndarray], subjects: Subjects
    ) -> dict[str, pa.Array | np.ndarray]:
        rows, is_bleed = settle(triggers, subjects), subjects.is_bleed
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
            "is_reported": is_bleed & (triggers["reported"] != NO_TRIGGER),
            "is_timed": is_bleed & (triggers["timed"] != NO_TRIGGER),
            "extent": pa.array(["minor", "marked"]).take(
                pa.array(is_marked.astype(int), mask=~(is_marked | is_minor))
            ),
            **{f"is_{context}".replace(" ", "_"): applies[context] for context in _FLAGGED},
        }


def _within_sentences(spans: Spans, breaks: Breaks, n_tokens: int) -> Spans:
    sentences = np.bincount(breaks.sentences, minlength=n_tokens).cumsum()
    return spans[sentences[spans.starts] == sentences[spans.ends - 1]]


def _offsets(
    mentions: Spans, notes: np.ndarray, rewritten: list[Rewritten], tokens: Tokens, breaks: Breaks
) -> dict[str, np.ndarray]:
    """Where each mention and its sentence lie in the original text."""
    origins = tokens.text_starts[notes]
    sentence_starts = at_or_before(breaks.sentences, mentions.starts)
    sentence_starts += tokens.are(",", sentence_starts)
    firsts = np.stack([mentions.starts, np.minimum(sentence_starts, mentions.starts)])
    lasts = np.stack([mentions.ends, at_or_after(breaks.sentences, mentions.ends)]) - 1
    starts, ends = tokens.starts[firsts] - origins, tokens.ends[lasts] - origins
    bounds = np.searchsorted(notes, np.arange(len(rewritten) + 1))
    for note, (first, last) in zip(rewritten, pairwise(bounds), strict=True):
        if note.is_changed:
            starts[:, first:last] = note.original(starts[:, first:last], are_ends=False)
            ends[:, first:last] = note.original(ends[:, first:last], are_ends=True)
    names = ("start_offset", "sentence_start", "end_offset", "sentence_end")
    return dict(zip(names, (*starts, *ends), strict=True))


def _values(
    concepts: pa.ChunkedArray, ends: np.ndarray, is_measure: np.ndarray, text: str
) -> dict[str, pa.Array]:
    values = np.full((len(ends), 2), np.nan)
    measures = zip(np.flatnonzero(is_measure), concepts.filter(is_measure).to_pylist(), strict=True)
    for place, concept in measures:
        values[place] = read_measure(concept, text, ends[place])
    return {
        name: pa.array(column, mask=np.isnan(column))
        for name, column in zip(("value", "fall"), values.T, strict=True)
    }
