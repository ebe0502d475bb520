"""Reads notes that have little punctuation: dictation, and forms that lost their line breaks."""

import re
from collections.abc import Iterable, Iterator

from jellyfish import metaphone
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from pvmart.notes.rewriting import Edit

_CHARACTERS_PER_MARK = 70
_SPOKEN = {
    **dict.fromkeys(("period", "full stop", "new line", "next line"), "."),
    **dict.fromkeys(("new paragraph", "next paragraph"), ".\n\n"),
    **{"comma": ",", "semicolon": ";", "question mark": "?", "colon": ":"},
}
_HEADINGS = (
    "chief complaint|cc|hpi|history of present illness|past medical history|pmhx?|family history"
    "|social history|allergies|(?:home |current )?(?:medications|meds)|review of systems|ros"
    "|(?:on |physical )?exam(?:ination)?|vitals|vital signs|labs|assessment|impression|plan"
    "|diagnosis|dx|dispo(?:sition)?"
)
# `period` and `colon` are also nouns.
_MARK = re.compile(
    r"(?<!\bher)(?<!\bthe)(?<!\ba)(?<!\blast)(?<!\bheavy)(?<!menstrual)(?<!\bthis)"
    rf" ({'|'.join(mark for mark in _SPOKEN if mark != 'colon')})\b(?! of\b)"
    rf"|\b(?:{_HEADINGS})( colon)\b",
    re.I,
)
_OPENING = re.compile(
    r"\b(\w+)( )(?=(?:he|she|(?:the )?patient|pt|we|i (?!and r|n r)|there (?:is|was|are|were)"
    rf"|ct|cat scan|hemoglobin|hgb|{_HEADINGS})\b)",
    re.I,
)
# No sentence ends with one of these.
_LEADS_ON = frozenset(
    "a and any as because before but by case for from her his home if in is no not of on or other"  # noqa: SIM905
    " current physical rectal regular should since that the to told unless until when whether"
    " which while with without after denies does did has says said states reports advised head"
    " repeat understands knows aware explained counseled warned instructed takes taking".split()
)
_BEFORE_DRUG = re.compile(
    r"\b(?:(on|takes?|taking|took|uses|using|started|hold|holding|held|medications|meds|receiving)"
    r"|and|plus|her|his|of|includes?|daily|are|gets)(?=[ :]+((?:[a-z']+\b ?){1,5}))",
    re.I,
)
_SHORTEST_NAME, _SHORTEST_SOUND = 6, 4
# After a word such as `takes`, a longer sound may differ by one consonant.
_SHORTEST_LOOSE_SOUND = 5
# How alike the letters must be, in per cent, for the same sound and for a near one.
_LEAST_LIKENESS = (60, 70)


def is_unpunctuated(text: str) -> bool:
    most = len(text) // _CHARACTERS_PER_MARK
    n_stops = text.count(".")
    return n_stops <= most and n_stops + sum(map(text.count, ",;\n")) <= most and most > 0


def punctuation_edits(text: str) -> Iterator[Edit]:
    """Writes the marks that were spoken, and ends a sentence where the next one seems to start."""
    for mark in _MARK.finditer(text):
        words = mark.lastindex or 0
        yield *mark.span(words), _SPOKEN[mark[words].strip().lower()]
    for opening in _OPENING.finditer(text):
        if opening[1].lower() not in _LEADS_ON and opening[1].lower() not in _SPOKEN:
            yield *opening.span(2), "; "


class SoundAlikes:
    """Finds a drug that was heard as other words, as in `on press a grill` for prasugrel."""

    def __init__(self, drugs: Iterable[str], known: Iterable[str]) -> None:
        sounds = {_sound(drug): drug for drug in sorted(drugs) if _is_long_name(drug)}
        self._drugs = {s: drug for s, drug in sounds.items() if len(s) >= _SHORTEST_SOUND}
        self._sounds, self._known = list(self._drugs), frozenset(known)

    def edits(self, text: str) -> Iterator[Edit]:
        for cue in _BEFORE_DRUG.finditer(text):
            words = cue[2].lower().split()
            heard: list[tuple[float, str, int]] = []
            for n_words in range(1, len(words) + 1):
                phrase = " ".join(words[:n_words])
                if phrase in self._known:
                    heard = []
                    break
                heard += [(*match, len(phrase)) for match in self._matches(phrase, bool(cue[1]))]
            if heard:
                _, drug, length = max(heard)
                yield cue.start(2), cue.start(2) + length, drug

    def _matches(self, phrase: str, is_expected: bool) -> Iterator[tuple[float, str]]:
        letters = phrase.replace(" ", "").replace("'", "")
        sound = _sound(letters)
        most = int(is_expected and len(sound) >= _SHORTEST_LOOSE_SOUND)
        for near, distance, _ in process.extract(
            sound, self._sounds, scorer=Levenshtein.distance, score_cutoff=most
        ):
            likeness = fuzz.ratio(letters, self._drugs[near])
            if near[0] == sound[0] and likeness >= _LEAST_LIKENESS[distance]:
                yield likeness - 20 * distance, self._drugs[near]


def _is_long_name(drug: str) -> bool:
    return drug.isalpha() and len(drug) >= _SHORTEST_NAME


def _sound(letters: str) -> str:
    """Any vowel at the start is heard as any other."""
    return re.sub("^[AEIOU]", "A", metaphone(letters))
