"""Cuts many texts at once into words and punctuation.

Positions are counted in tokens across the whole batch, so every later step is array arithmetic.
"""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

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

        # One space before each token and after the last.
        spaces = np.concatenate([[0], np.cumsum(self.ends - self.starts + 1)])
        is_letter = np.ones(spaces[-1] + 1, dtype=bool)
        is_letter[spaces] = False
        spaced = np.full(len(is_letter), _SPACE, np.uint16)
        spaced[is_letter] = folded[is_kept]
        self.spaced = spaced.tobytes().decode("utf-16-le")

    @cached_property
    def _words(self) -> pa.DictionaryArray:
        return pc.split_pattern(pa.array([self.spaced[1:-1]]), " ").flatten().dictionary_encode()

    @cached_property
    def vocabulary(self) -> list[str]:
        return self._words.dictionary.to_pylist()

    @cached_property
    def word_ids(self) -> np.ndarray:
        """Each token's place in `vocabulary`."""
        return self._words.indices.to_numpy()

    def respell(self, corrections: Callable[[list[str]], dict[str, str]]) -> None:
        """Match each misspelt word as the word that was meant. Offsets stay as they are."""
        meant = corrections(self.vocabulary)
        self.vocabulary = [meant.get(word, word) for word in self.vocabulary]

    def __len__(self) -> int:
        return len(self.starts)

    def find(self, marks: str) -> np.ndarray:
        return np.flatnonzero(self.are(marks, slice(None)))

    def are(self, marks: str, positions: np.ndarray | slice) -> np.ndarray:
        """Whether each of these tokens starts with one of the characters."""
        initials = self.initials[positions]
        return np.logical_or.reduce([initials == ord(mark) for mark in marks])

    def are_among(self, words: Collection[str], positions: np.ndarray) -> np.ndarray:
        is_among = pc.is_in(self._words.dictionary, pa.array(words, pa.string()))
        return is_among.to_numpy(zero_copy_only=False)[self.word_ids[positions]]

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
        # A mask is slow to apply, so it is read once and not three times.
        places = np.flatnonzero(which) if which.dtype == bool else which
        return Spans(self.starts[places], self.ends[places], self.rows[places])

    def joined(self, other: "Spans") -> "Spans":
        """The distinct spans of both, in order."""
        both = np.concatenate(
            [[s.starts, s.ends, s.rows] for s in (self, other)], axis=1, dtype=np.int64
        )
        # Both are in order already, which a stable sort of one key can use and `lexsort` cannot.
        sizes = both[1] - both[0]
        keys = (both[0] * (sizes.max(initial=0) + 1) + sizes) * (both[2].max(initial=0) + 1)
        both = both[:, np.argsort(keys + both[2], kind="stable")]
        return Spans(*both[:, np.diff(both, prepend=-1).any(axis=0)])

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
