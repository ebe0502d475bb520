"""Puts substances of two words into English: `ácido valproico`, `Kaliumchlorid`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

from pvmart.drugs.spelling import sound_of
from pvmart.drugs.vocabulary import ORDINARY, DefaultVocabulary

_OF = frozenset(("de", "di", "d"))
_METALS = {"kalium": "potassium", "natrium": "sodium", "eisen": "ferrous", "zink": "zinc"}
_GERMAN_SALT = re.compile(rf"({'|'.join(_METALS)}|calcium|magnesium|lithium)([a-z]{{5,}})")
_GERMAN_ACID = re.compile(r"([a-z]{3,}?)(?:in)?sae?ure")
# Endings, as in `valproïque`, `cloruro` and `ferroso`.
_ENDINGS = {"ique": "ic", "uro": "ide", "ure": "ide", "oso": "ous", "eux": "ous"}
_ENDING = re.compile(rf"(?:{'|'.join(_ENDINGS)})$")
# The sounds of words that are not just another spelling.
_OTHER_WORDS = {
    "cloridrat": "idroclorid",
    "bromidrat": "idrobromid",
    "cloret": "clorid",
    "natri": "sodi",
    "cali": "potasi",
    "sodic": "sodi",
    "potasic": "potasi",
    "calcic": "calci",
}


def _sound(word: str) -> str:
    sound = sound_of(_ENDING.sub(lambda ending: _ENDINGS[ending[0]], word)).replace("ss", "s")
    return _OTHER_WORDS.get(sound, sound)


class Translator:
    def __init__(self, vocabulary: DefaultVocabulary) -> None:
        self.vocabulary = vocabulary
        self._is_foreign = cache(self._could_be_foreign)

    def in_english(self, words: Sequence[str]) -> Sequence[str]:
        """Two words are replaced only if they sound like one known substance, in either order."""
        if not any(map(self._is_foreign, words)):
            return words
        rest = [part for word in words for part in self._uncompounded(word)]
        english: list[str] = []
        while rest:
            span = 3 if len(rest) > 2 and rest[1] in _OF else 2
            pair = rest[0], rest[:span][-1]
            name = self._pairs.get(frozenset(map(_sound, pair)))
            if not (name and any(map(self._is_foreign, rest[:span]))):
                name, span = rest[0], 1
            english += name.split()
            del rest[:span]
        return english

    def _could_be_foreign(self, word: str) -> bool:
        if self._is_english(word):
            return word in _OF
        return _sound(word) in self._sounds or len(self._uncompounded(word)) > 1

    def _is_english(self, word: str) -> bool:
        return word in self._words or word in ORDINARY or not word.isalpha()

    def _uncompounded(self, word: str) -> list[str]:
        if word in self.vocabulary.keys:
            return [word]
        if salt := _GERMAN_SALT.fullmatch(word):
            return [_METALS.get(salt[1], salt[1]), salt[2]]
        acid = _GERMAN_ACID.fullmatch(word)
        return [f"{acid[1]}ic", "acid"] if acid else [word]

    @cached_property
    def _names(self) -> list[list[str]]:
        ingredients = self.vocabulary.ingredients
        names = (name.split() for name in {*ingredients.unii.medicines, *ingredients.us_names})
        return sorted(words for words in names if len(words) == 2 and "".join(words).isalpha())

    @cached_property
    def _words(self) -> set[str]:
        return {word for words in self._names for word in words}

    @cached_property
    def _pairs(self) -> dict[frozenset[str], str]:
        alike = defaultdict(list)
        for words in self._names:
            alike[frozenset(map(_sound, words))].append(" ".join(words))
        meaning = self.vocabulary.ingredients.of
        return {
            sounds: names[0]
            for sounds, names in alike.items()
            if len(sounds) == 2 and (len(names) == 1 or len(set(map(meaning, names))) == 1)
        }

    @cached_property
    def _sounds(self) -> set[str]:
        return set().union(*self._pairs)
