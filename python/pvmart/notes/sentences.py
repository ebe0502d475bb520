"""Finds where sentences, lines and paragraphs begin in clinical text."""

import re
from dataclasses import dataclass

import numpy as np

from pvmart.notes.tokens import EDGE, Tokens

_DIGITS = "0123456789"
_ABBREVIATIONS = frozenset(["dr", "mr", "mrs", "ms", "vs", "approx", "st", "incl", "esp"])
# A line that ends in one of these runs on.
_CONNECTORS = {
    *(",", ":", "(", "a", "an", "and", "any", "are", "for", "from", "has", "in", "is", "of", "on"),
    *("or", "the", "to", "was", "with", "denied", "denies", "no", "nor", "not", "without"),
    *("never", "if", "develops", "develop", "takes", "taking", "other"),
}
# A shorter line was ended by its writer, and not by a margin.
_WRAPPED_LINE_LENGTH = 45
_NARROWEST_MARGIN = 20
# The most lines that the rest of a wrapped sentence is taken to fill.
_WRAPPED_LINES = 3
_QUALIFIERS = {
    *("acute", "active", "new", "recent", "further", "overt", "obvious", "gross", "significant"),
    *("evidence", "sign", "signs", "history", "black", "tarry", "rectal", "intracranial", "gi"),
    *("blood", "bright", "red", "coffee", "subdural", "upper", "lower", "prior", "previous"),
}
# After one of these a colon continues the sentence, and makes no label.
_LEAD_INS = {
    *("following", "for", "of", "if", "have", "has", "include", "includes", "including", "any"),
    *("notice", "develop", "develops", "experience", "get", "with", "to", "as", "are", "these"),
}
_LONGEST_LABEL = 3
_BULLETS = r"[ \t]*(?:[-*•·–]|\d{1,2}[.)])"
# The lines under a colon: each with a bullet, or each of a few words and no sentence or label.
# Or short items beside it, between semicolons.
_LIST = re.compile(
    rf":[^\S\n]*(?:\n[^\S\n]*)?(?:\n{_BULLETS}[^\n{EDGE}]*)+"
    rf"|:[^\S\n]*(?:\n[ \t]*[^\s:.{EDGE}][^\n:.{EDGE}]{{0,40}}(?=[\n{EDGE}]))+"
    rf"|:(?:[^\n:.;{EDGE}]{{1,40}};)++[^\n:.;{EDGE}]{{1,40}}(?=[.\n{EDGE}])"
)


@dataclass(frozen=True)
class Breaks:
    """Each array holds, in order, the tokens that a break comes before."""

    sentences: np.ndarray
    paragraphs: np.ndarray
    colons: np.ndarray
    commas: np.ndarray
    # The commas that a number follows.
    amounts: np.ndarray
    alternatives: np.ndarray
    questions: np.ndarray
    edges: np.ndarray
    # Each colon that opens a list of lines, and the list's end. The last pair is a dummy.
    lists: tuple[np.ndarray, np.ndarray]
    # Where each bracket opens, and where it or its sentence closes. The first pair is a dummy.
    asides: tuple[np.ndarray, np.ndarray]


def find_breaks(tokens: Tokens) -> Breaks:
    edges = tokens.find(EDGE)
    full_stops = _full_stops(tokens)
    lines, blank_lines = _line_breaks(tokens, full_stops)
    paragraphs = merge(edges, edges + 1, blank_lines)
    colons = tokens.find(":")
    colons = colons[~_is_inside_number(tokens, colons)]
    colons = colons[~tokens.are_among(_LEAD_INS, colons - 1)]
    ends = merge(full_stops, tokens.find("!;")) + 1
    sentences = merge(paragraphs, lines, ends, _flattened_labels(tokens, colons))
    lists = [match.span() for match in _LIST.finditer(tokens.text)]
    list_starts, list_ends = np.searchsorted(tokens.starts, [*lists, (len(tokens.text),) * 2]).T
    opens = np.concatenate([[0], tokens.find("(")])
    commas = tokens.find(",")
    return Breaks(
        sentences=sentences,
        commas=merge(tokens.find(",()"), paragraphs),
        amounts=commas[tokens.are(_DIGITS, commas + 1) & ~_is_inside_number(tokens, commas)],
        alternatives=np.flatnonzero(tokens.are_among({"or"}, np.arange(len(tokens)))),
        questions=tokens.find("?"),
        asides=(opens, at_or_after(merge(tokens.find(")"), sentences), opens + 1)),
        paragraphs=paragraphs,
        colons=colons,
        edges=edges,
        lists=(list_starts, list_ends),
    )


def merge(*positions: np.ndarray) -> np.ndarray:
    return np.sort(np.concatenate(positions), kind="stable")


def at_or_after(breaks: np.ndarray, positions: np.ndarray) -> np.ndarray:
    return breaks[np.searchsorted(breaks, positions)]


def at_or_before(breaks: np.ndarray, positions: np.ndarray) -> np.ndarray:
    return breaks[np.searchsorted(breaks, positions, "right") - 1]


def _flattened_labels(tokens: Tokens, colons: np.ndarray) -> np.ndarray:
    """Where a line began before its break was lost, as in `melena Blood thinners: no`."""
    starts = []
    for back in range(1, _LONGEST_LABEL + 1):
        colons = colons[(colons > back) & (tokens.initials[colons - back] >= ord("a"))]
        firsts = colons - back
        starts.append(firsts[starts_lost_line(tokens, firsts)])
        colons = colons[~_follows_lower_case(tokens, firsts)]
    return merge(*starts)


def starts_lost_line(tokens: Tokens, firsts: np.ndarray) -> np.ndarray:
    """Whether each label or heading, by its capital, began a line before the break was lost."""
    return _follows_lower_case(tokens, firsts) & ~tokens.are_among(_CONNECTORS, firsts - 1)


def _follows_lower_case(tokens: Tokens, firsts: np.ndarray) -> np.ndarray:
    starts = tokens.starts[firsts]
    is_spaced = tokens.codes[starts - 1] == ord(" ")
    return is_spaced & tokens.is_capital(starts) & ~tokens.is_capital(tokens.starts[firsts - 1])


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
    is_short = tokens.are_among(_ABBREVIATIONS, dots - 1)
    # `MS.` and `MR.` are diseases.
    return dots[~is_initial & ~(is_short & ~tokens.is_capital(tokens.ends[dots - 1] - 1))]


def _is_narrow_wrap(
    tokens: Tokens, firsts: np.ndarray, line_starts: np.ndarray, full_stops: np.ndarray
) -> np.ndarray:
    """Whether each line ends inside a phrase, as `no evidence of acute` does."""
    is_long = tokens.ends[firsts - 1] - tokens.starts[line_starts] >= _NARROWEST_MARGIN
    # A word or two may be all that a margin left over from the long line before.
    is_left_over = ~tokens.is_capital(tokens.starts[line_starts]) & ~tokens.are(".", firsts - 1)
    is_long[1:] |= is_long[:-1] & is_left_over[1:] & (line_starts[1:] == firsts[:-1])
    # A writer who starts other sentences with a capital would have started this one so.
    last, edges = len(tokens) - 1, tokens.find(EDGE)
    stops = at_or_after(merge(full_stops, edges), firsts)
    is_near = stops < np.append(firsts, [last] * _WRAPPED_LINES)[_WRAPPED_LINES:]
    after = np.minimum(stops + 1, last)
    opening = np.minimum(at_or_before(edges, firsts) + 1, last)
    is_prose = is_near & tokens.are(".", stops)
    is_prose &= tokens.is_capital(tokens.starts[np.where(tokens.are(EDGE, after), opening, after)])
    is_prose &= ~tokens.is_capital(tokens.starts[firsts]) & (tokens.initials[firsts] >= ord("a"))
    return is_long & (tokens.are_among(_QUALIFIERS, firsts - 1) | is_prose)


def _line_breaks(tokens: Tokens, full_stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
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
    runs_on = tokens.are_among(_CONNECTORS, lasts)
    # In `Melena: no`, the last word is an answer.
    runs_on &= ~tokens.are(":?", lasts - 1)
    is_blank = (n_newlines > 1) & ~tokens.are(":", lasts)
    is_meant = tokens.codes[tokens.ends[lasts]] == ord("\u2028")
    # A table's cell may end in `Taking`.
    runs_on &= ~(is_meant & tokens.is_capital(tokens.starts[lasts]) & is_capitalised)
    is_wrapped = ~is_short | _is_narrow_wrap(tokens, firsts, line_starts, full_stops)
    starts_anew = ~is_wrapped | is_capitalised
    return firsts[(starts_anew | is_bulleted | is_meant) & ~runs_on], firsts[is_blank]
