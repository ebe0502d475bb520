"""Corrects the spelling of a substance, where only one known name is that close."""

import re
from collections import defaultdict
from functools import cached_property

from rapidfuzz.distance import OSA

from pvmart.drugs.vocabulary import DefaultVocabulary, Entry

# Shorter words are too often another product's name.
MIN_LENGTH = 7
_MIN_LENGTH_FOR_A_SLIP = 8
_MAX_LENGTH = 30
_SAME_SOUNDS = str.maketrans("ykzw", "icsv", "h")
_ENDING = re.compile(r"(?:um|[aeo])$")


def sound_of(word: str) -> str:
    """What a name keeps in other languages: `cefalexina` and `cephalexin` are alike."""
    spelled = word.replace("ph", "f").replace("x", "cs").replace("qu", "cv")
    return _ENDING.sub("", spelled.translate(_SAME_SOUNDS))


def _shortened(word: str) -> list[str]:
    return [word, *[word[:i] + word[i + 1 :] for i in range(2, len(word))]]


class Speller:
    def __init__(self, vocabulary: DefaultVocabulary) -> None:
        self.vocabulary = vocabulary

    def correct(self, word: str) -> Entry | None:
        """For a word that no vocabulary knows. Its first two letters are taken to be right."""
        if not MIN_LENGTH <= len(word) <= _MAX_LENGTH:
            return None
        sound = sound_of(word)
        near = self._by_sound.get(sound)
        if not near and len(sound) >= _MIN_LENGTH_FOR_A_SLIP:
            # Two words one slip apart are the same once each has lost at most one letter.
            near = [
                key
                for shortened in self._by_shortening.keys() & _shortened(sound)
                for other in self._by_shortening[shortened].split()
                if OSA.distance(sound, other) == 1
                for key in self._by_sound[other]
            ]
        if not near:
            return None
        entries = {key: self.vocabulary.entry(key) for key in sorted(near)}
        if len({entry and entry.ingredients for entry in entries.values()}) > 1:
            return None
        # A brand one letter from another brand is more often a third product than a slip.
        substances = (e for e in entries.values() if e and not e.is_brand and not e.is_weak)
        return next(substances, None)

    @cached_property
    def _by_sound(self) -> dict[str, list[str]]:
        unii = self.vocabulary.unii
        names = {*self.vocabulary.ingredients.us_keys, *self.vocabulary.brands}
        names.update(key for key, name in unii.official.items() if name in unii.medicines)
        sounds = defaultdict(list)
        for key in names:
            if key.isalpha() and MIN_LENGTH - 1 <= len(key) <= _MAX_LENGTH:
                sounds[sound_of(key)].append(key)
        return dict(sounds)

    @cached_property
    def _by_shortening(self) -> dict[str, str]:
        sounds: dict[str, str] = {}
        for sound in self._by_sound:
            for shortened in _shortened(sound):
                sounds[shortened] = f"{sounds[shortened]} {sound}" if shortened in sounds else sound
        return sounds
