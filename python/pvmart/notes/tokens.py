"""Cuts many texts at once into words and punctuation, and finds phrases among them.

Positions are counted in tokens across the whole batch, so every later step is array arithmetic.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

import ahocorasick
import numpy as np

_SPACE = ord(" ")
# Any other punctuation only separates words, so `GI-bleed` is `GI bleed` and `r/o` is `r o`.
_PUNCTUATION = ".,:;?!()+"
# Stands before and after each text. It sorts with the punctuation, below every letter.
EDGE = "\x01"
_LAST_CODE = 0xFFFF


@cache
def _alphabet() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each character: its unaccented lower case, whether it is in words, and if a capital."""
    characters = list(map(chr, range(_LAST_CODE + 1)))
    in_words = np.array([c.isalnum() for c in characters])
    in_words[0x300:0x370] = True  # combining accents
    folded = np.where(in_words, np.arange(len(characters)), _SPACE).astype(np.uint16)
    for code in np.flatnonzero(in_words[:0x2000]):
        folded[code] = ord(unicodedata.normalize("NFD", characters[code])[0].lower()[0])
    for mark in _PUNCTUATION:
        folded[ord(mark)] = ord(mark)
    return folded, in_words, np.array([c.isupper() for c in characters])


class Tokens:
    def __init__(self, texts: Sequence[str]) -> None:
        folding, in_words, self._is_capital = _alphabet()
        self.text = EDGE.join(["", *texts, ""])
        self.text_starts = np.cumsum([1, *(len(text) + 1 for text in texts)])
        codes = np.frombuffer(self.text.encode("utf-32-le", "replace"), np.uint32)
        self.codes = np.minimum(codes, _LAST_CODE).astype(np.uint16)
        folded = folding.take(self.codes)
        folded[self.text_starts - 1] = ord(EDGE)

        is_word, is_kept = in_words.take(self.codes), folded != _SPACE
        continues = np.concatenate([[False], is_word[1:] & is_word[:-1], [False]])
        self.starts = np.flatnonzero(is_kept & ~continues[:-1])
        self.ends = np.flatnonzero(is_kept & ~continues[1:]) + 1
        self.initials = folded[self.starts]

        # One space before each token and after the last: a phrase can only match whole words.
        self.spaces = np.concatenate([[0], np.cumsum(self.ends - self.starts + 1)])
        is_letter = np.ones(self.spaces[-1] + 1, dtype=bool)
        is_letter[self.spaces] = False
        spaced = np.full(len(is_letter), _SPACE, np.uint16)
        spaced[is_letter] = folded[is_kept]
        self.spaced = spaced.tobytes().decode("utf-16-le")

    def __len__(self) -> int:
        return len(self.starts)

    def find(self, marks: str) -> np.ndarray:
        return np.flatnonzero(self.are(marks, slice(None)))

    def are(self, marks: str, positions: np.ndarray | slice) -> np.ndarray:
        """Whether each of these tokens starts with one of the characters."""
        initials = self.initials[positions]
        return np.logical_or.reduce([initials == ord(mark) for mark in marks])

    def words(self, positions: np.ndarray) -> list[str]:
        bounds = zip(
            self.spaces[positions].tolist(), self.spaces[positions + 1].tolist(), strict=True
        )
        return [self.spaced[start + 1 : end] for start, end in bounds]

    def is_capital(self, offsets: np.ndarray) -> np.ndarray:
        return self._is_capital[self.codes[offsets]]


def normalise(phrases: Sequence[str]) -> list[str]:
    """Spell each phrase as it is matched."""
    return [phrase.strip() for phrase in Tokens(phrases).spaced.split(EDGE)[1:-1]]


@dataclass(frozen=True)
class Spans:
    """Runs of tokens, end exclusive, each with the row of the table that it matched."""

    starts: np.ndarray
    ends: np.ndarray
    rows: np.ndarray

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, which: np.ndarray) -> "Spans":
        return Spans(self.starts[which], self.ends[which], self.rows[which])

    def longest(self) -> "Spans":
        """Of spans that overlap keep the longest, and of equals the first. Gives them in order."""
        lengths = self.ends - self.starts
        size = int(self.ends.max(initial=0))
        priorities = lengths * (size + 1) - self.starts
        # One entry for each token of each span still in play.
        spans = np.repeat(np.arange(len(self)), lengths)
        tokens = self.ends[spans] - np.cumsum(lengths)[spans] + np.arange(len(spans))
        is_kept, is_taken = np.zeros(len(self), dtype=bool), np.zeros(size, dtype=bool)
        while len(spans):
            best = np.zeros(size, dtype=np.int64)
            np.maximum.at(best, tokens, priorities[spans])
            is_kept[spans] = True
            is_kept[spans[best[tokens] > priorities[spans]]] = False
            is_taken[tokens[is_kept[spans]]] = True
            is_settled = np.zeros(len(self), dtype=bool)
            is_settled[spans[is_taken[tokens]]] = True
            in_play = ~is_settled[spans]
            spans, tokens = spans[in_play], tokens[in_play]
        kept = np.flatnonzero(is_kept)
        return self[kept[np.argsort(self.starts[kept], kind="stable")]]


class PhraseFinder:
    """Finds the phrases of several lists in one Aho-Corasick pass."""

    def __init__(self, *lists: Sequence[str]) -> None:
        """Each list holds normalised phrases. A match gives the first row with that phrase."""
        numbers = {phrase: n for n, phrase in enumerate(dict.fromkeys(chain(*lists)))}
        self._automaton = ahocorasick.Automaton(ahocorasick.STORE_INTS)
        for phrase, number in numbers.items():
            self._automaton.add_word(f" {phrase} ", number)
        self._automaton.make_automaton()
        self._lengths = np.array([phrase.count(" ") + 1 for phrase in numbers])
        self._rows = np.full((len(lists), len(numbers)), -1)
        for rows, phrases in zip(self._rows, lists, strict=True):
            listed, first = np.unique([numbers[phrase] for phrase in phrases], return_index=True)
            rows[listed.astype(int)] = first

    def find(self, tokens: Tokens) -> list[Spans]:
        """Every match, overlapping or not, for each list."""
        hits = np.fromiter(chain.from_iterable(self._automaton.iter(tokens.spaced)), np.int64)
        ends, numbers = np.searchsorted(tokens.spaces, hits[::2]), hits[1::2]
        starts = ends - self._lengths[numbers]
        return [Spans(starts, ends, rows[numbers])[rows[numbers] >= 0] for rows in self._rows]
