"""Corrects typing errors in the words that decide a case: bleeds, drugs, sites and triggers."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import groupby

from jellyfish import metaphone
from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from pvmart.notes.rewriting import Edit

_SHORTEST_WORD = 4
# From these lengths a name may have two errors, and three, if it still sounds the same.
_LONG_WORD, _LONGEST_WORD = 7, 10
_MOST_REMEMBERED = 500_000
# As in `warfarin5mg` and `onapixaban`.
_RUN_TOGETHER = re.compile(r"(?:on|takes|taking|with)?([a-z]{5,}?)(?:x?\d\w*)?")
_HYPHENATED = re.compile(r"-[ \r]?\n[ \t]*([a-z]+)")


@cache
def _english() -> frozenset[str]:
    return frozenset(SpellChecker().word_frequency.dictionary)


def _consonants(word: str) -> str:
    return "".join(letter for letter, _ in groupby(c for c in word if c not in "aeiouyh"))


def _sound_alike(word: str, other: str) -> bool:
    return _consonants(word) == _consonants(other) or metaphone(word) == metaphone(other)


def _is_slip(word: str, meant: str) -> bool:
    """Short words are alike by chance, so the shortest must keep both of their ends."""
    keeps_end = word[-1] == meant[-1] or len(word) > _SHORTEST_WORD
    return word[0] == meant[0] and keeps_end and len(meant) > _SHORTEST_WORD


def _words(phrases: Iterable[str]) -> set[str]:
    return set(" ".join(phrases).split())


class Speller:
    """A word of English or of the lexicon is never changed, so `hepatoma` is no `hematoma`."""

    def __init__(
        self, names: Iterable[str], phrases: Collection[str], known: Iterable[str]
    ) -> None:
        """`names` are of drugs and bleeds. The everyday words of `phrases` get one error only."""
        self._names = sorted({name for name in names if name.isalpha()})
        self._everyday = sorted(_words(phrases) & _english())
        self._known = frozenset({*self._names, *_words(phrases), *_words(known)})
        # Not an `lru_cache`, which cannot be sent to Spark's executors.
        self._meant: dict[str, str | None] = {}

    def corrections(self, words: Iterable[str]) -> dict[str, str]:
        unknown = set(words) - self._known - _english()
        seen = self._meant
        found = {word: seen[word] if word in seen else self._correct(word) for word in unknown}
        self._meant = seen | found if len(seen) < _MOST_REMEMBERED else found
        return {word: meant for word, meant in found.items() if meant}

    def hyphen_edits(self, text: str) -> Iterator[Edit]:
        """Joins a known word that a margin split."""
        for rest in _HYPHENATED.finditer(text):
            start = re.split(r"\W", text[max(rest.start() - 20, 0) : rest.start()])[-1]
            if start and start.lower() + rest[1] in self._known:
                yield rest.start(), rest.start(1), ""

    def _correct(self, word: str) -> str | None:
        if (joined := _RUN_TOGETHER.fullmatch(word)) and joined[1] in self._names:
            return joined[1]
        # A scanner reads letters as digits.
        scanned = {word.replace("0", "o").replace("1", letter) for letter in "il"}
        if len(word) >= _SHORTEST_WORD and (read := scanned & self._known):
            return min(read)
        if len(word) < _SHORTEST_WORD or not word.isalpha():
            return None
        american = word.replace("ae", "e").replace("oea", "ea")
        if american in self._known:
            return american
        if american in _english():
            return None
        return self._nearest_name(word) or self._nearest_everyday(word)

    def _nearest_name(self, word: str) -> str | None:
        most = 1 + (len(word) >= _LONG_WORD) + (len(word) >= _LONGEST_WORD)
        near = process.extract(word, self._names, scorer=OSA.distance, score_cutoff=most)
        for name, n_errors, _ in near:
            is_slip = n_errors == 1 and (len(word) >= _LONG_WORD or _is_slip(word, name))
            if is_slip or (n_errors > 1 and _sound_alike(word, name)):
                return name
        return None

    def _nearest_everyday(self, word: str) -> str | None:
        near = process.extract(word, self._everyday, scorer=OSA.distance, score_cutoff=1)
        return next((meant for meant, _, _ in near if _is_slip(word, meant)), None)
