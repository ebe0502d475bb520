"""Triggers that speak of a mention in another sentence."""

import numpy as np

from pvmart.notes.sentences import Breaks, at_or_after, at_or_before
from pvmart.notes.tokens import Spans
from pvmart.notes.triggers import NO_TRIGGER


def antecedents(
    references: Spans, reach: np.ndarray, mentions: Spans, is_meant: np.ndarray, stops: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The last mention before each phrase such as `it was stopped`, and that phrase's row."""
    places = np.flatnonzero(is_meant)
    if not len(places):
        return places, places
    last = np.searchsorted(mentions.ends[places], references.starts, "right") - 1
    limits = np.maximum(references.starts - reach, at_or_before(stops, references.starts))
    is_near = (last >= 0) & (mentions.ends[places[last]] > limits)
    last, rows = last[is_near], references.rows[is_near]
    # In `ticagrelor and aspirin, but both were ceased`, it speaks of two.
    is_pair = mentions.starts[places[last]] - mentions.ends[places[last - 1]] == 1
    return places[np.append(last, last[is_pair] - 1)], np.append(rows, rows[is_pair])


def apart_from(statements: Spans, culprits: Spans, breaks: Breaks) -> Spans:
    """Leaves out each that shares its sentence with a culprit: `takes only warfarin`."""
    sentences = at_or_before(breaks.sentences, statements.starts)
    return statements[~np.isin(sentences, at_or_before(breaks.sentences, culprits.starts))]


def statements_around(
    statements: Spans, mentions: Spans, breaks: Breaks
) -> tuple[np.ndarray, np.ndarray]:
    """For each mention, the rows of a phrase such as `takes only` earlier and later in its note."""
    starts = np.concatenate([[-1], statements.starts, [breaks.edges[-1] + 1]])
    rows = np.concatenate([[NO_TRIGGER], statements.rows, [NO_TRIGGER]])
    later = np.searchsorted(starts, mentions.starts)
    has_earlier = starts[later - 1] > at_or_before(breaks.edges, mentions.starts)
    has_later = starts[later] < at_or_after(breaks.edges, mentions.starts)
    return (
        np.where(has_earlier, rows[later - 1], NO_TRIGGER),
        np.where(has_later, rows[later], NO_TRIGGER),
    )
