"""Finds where sentences, lines and paragraphs begin in clinical text."""

from dataclasses import dataclass

import numpy as np

from pvmart.notes.tokens import EDGE, Tokens

_DIGITS = "0123456789"
_ABBREVIATIONS = frozenset(["dr", "mr", "mrs", "ms", "vs", "approx", "st"])
# A line that ends in one of these runs on.
_CONNECTORS = {
    *(",", ":", "(", "a", "an", "and", "any", "are", "for", "from", "has", "in", "is", "of", "on"),
    *("or", "the", "to", "was", "with", "denied", "denies", "no", "nor", "not", "without"),
}
# A shorter line was ended by its writer, and not by a margin.
_WRAPPED_LINE_LENGTH = 45


@dataclass(frozen=True)
class Breaks:
    """Each array holds, in order, the tokens that a break comes before."""

    sentences: np.ndarray
    paragraphs: np.ndarray
    colons: np.ndarray
    commas: np.ndarray
    alternatives: np.ndarray
    questions: np.ndarray
    # Where each bracket opens, and where it or its sentence closes. The first pair is a dummy.
    asides: tuple[np.ndarray, np.ndarray]


def find_breaks(tokens: Tokens) -> Breaks:
    edges = tokens.find(EDGE)
    lines, blank_lines = _line_breaks(tokens)
    paragraphs = merge(edges, edges + 1, blank_lines)
    colons = tokens.find(":")
    sentences = merge(paragraphs, lines, _full_stops(tokens) + 1, tokens.find("!;") + 1)
    opens = np.concatenate([[0], tokens.find("(")])
    return Breaks(
        sentences=sentences,
        commas=merge(tokens.find(",()"), paragraphs),
        alternatives=_alternatives(tokens),
        questions=tokens.find("?"),
        asides=(opens, at_or_after(merge(tokens.find(")"), sentences), opens + 1)),
        paragraphs=paragraphs,
        colons=colons[~_is_inside_number(tokens, colons)],
    )


def merge(*positions: np.ndarray) -> np.ndarray:
    return np.sort(np.concatenate(positions), kind="stable")


def at_or_after(breaks: np.ndarray, positions: np.ndarray) -> np.ndarray:
    return breaks[np.searchsorted(breaks, positions)]


def at_or_before(breaks: np.ndarray, positions: np.ndarray) -> np.ndarray:
    return breaks[np.searchsorted(breaks, positions, "right") - 1]


def _alternatives(tokens: Tokens) -> np.ndarray:
    """The places of the word `or`."""
    words = tokens.find("o")
    words = words[tokens.ends[words] - tokens.starts[words] == len("or")]
    return words[np.isin(tokens.codes[tokens.starts[words] + 1], [ord("r"), ord("R")])]


def _is_inside_number(tokens: Tokens, marks: np.ndarray) -> np.ndarray:
    is_attached = tokens.ends[marks] == tokens.starts[marks + 1]
    return is_attached & tokens.are(_DIGITS, marks + 1) & tokens.are(_DIGITS, marks - 1)


def _full_stops(tokens: Tokens) -> np.ndarray:
    dots = tokens.find(".")
    dots = dots[~_is_inside_number(tokens, dots)]
    lengths = tokens.ends[dots - 1] - tokens.starts[dots - 1]
    follows_letter = (lengths == 1) & (tokens.initials[dots - 1] >= ord("a"))
    next_is_letter = tokens.ends[dots + 1] == tokens.ends[dots] + 1
    # As in `p.o. daily` and `E. coli`, but not `hepatitis C. He`.
    is_initial = follows_letter & (~tokens.is_capital(tokens.starts[dots + 1]) | next_is_letter)
    is_short = np.array([word in _ABBREVIATIONS for word in tokens.words(dots - 1)], dtype=bool)
    # `MS.` and `MR.` are diseases.
    return dots[~is_initial & ~(is_short & ~tokens.is_capital(tokens.ends[dots - 1] - 1))]


def _line_breaks(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """The lines that start a new statement, and those that follow a blank line."""
    newlines = np.flatnonzero(tokens.codes == ord("\n"))
    firsts, n_newlines = np.unique(np.searchsorted(tokens.starts, newlines), return_counts=True)
    lasts = firsts - 1
    line_starts = at_or_before(merge(tokens.find(EDGE), firsts), lasts)
    is_short = tokens.ends[lasts] - tokens.starts[line_starts] < _WRAPPED_LINE_LENGTH
    is_capitalised = tokens.is_capital(tokens.starts[firsts])
    is_capitalised &= ~tokens.is_capital(tokens.ends[lasts] - 1)
    before = np.stack([tokens.codes[tokens.starts[firsts] - back] for back in (1, 2)])
    is_bulleted = np.isin(before, list(map(ord, "-*•"))).any(axis=0)
    runs_on = np.array([word in _CONNECTORS for word in tokens.words(lasts)], dtype=bool)
    # In `Melena: no`, the last word is an answer.
    runs_on &= ~tokens.are(":?", lasts - 1)
    is_blank = (n_newlines > 1) & ~tokens.are(":", lasts)
    return firsts[(is_short | is_capitalised | is_bulleted) & ~runs_on], firsts[is_blank]
