"""Corrects typing errors in the words that decide a case: bleeds, and the drugs behind them."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

_SHORTEST_KEY_WORD = 6
# From this length a word may have two errors, if it still sounds the same.
_LONG_WORD = 8
_MOST_REMEMBERED = 500_000


@cache
def _english() -> frozenset[str]:
    return frozenset(SpellChecker().word_frequency.keys())


def _consonants(word: str) -> str:
    return "".join(letter for letter, _ in groupby(c for c in word if c not in "aeiouyh"))


class Speller:
    """A word of English or of the lexicon is never changed, so `hepatoma` is no `hematoma`."""

    def __init__(self, key_terms: Iterable[str], known_terms: Iterable[str]) -> None:
        self._known = set(" ".join(known_terms).split())
        self._key_words: dict[str, list[str]] = {}
        for word in sorted({term for term in key_terms if term.isalpha()}):
            if len(word) >= _SHORTEST_KEY_WORD:
                self._key_words.setdefault(word[0], []).append(word)
        self._seen: set[str] = set()
        self._corrections: dict[str, str] = {}

    def corrections(self, words: Iterable[str]) -> dict[str, str]:
        if len(self._seen) > _MOST_REMEMBERED:
            self._seen.clear()
        distinct = set(words)
        for word in distinct - self._seen:
            if meant := self._meant(word):
                self._corrections[word] = meant
        self._seen |= distinct
        return {word: self._corrections[word] for word in distinct & self._corrections.keys()}

    def _meant(self, word: str) -> str | None:
        if len(word) < _SHORTEST_KEY_WORD - 1 or word in self._known or not word.isalpha():
            return None
        nearest = process.extractOne(
            word,
            self._key_words.get(word[0], []),
            scorer=OSA.distance,
            score_cutoff=2 if len(word) >= _LONG_WORD else 1,
        )
        if not nearest or (nearest[1] > 1 and _consonants(word) != _consonants(nearest[0])):
            return None
        american = word.replace("ae", "e")
        is_another_word = american in self._known or american in _english()
        if is_another_word and american != nearest[0].replace("ae", "e"):
            return None
        return nearest[0]
