"""Finds the reactions that a label's text gives, with the notes' matcher."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import yaml

from pvmart.notes.context import NO_TRIGGER, Triggers, deciding_triggers
from pvmart.notes.phrases import PhraseFinder
from pvmart.notes.sentences import at_or_after, at_or_before, find_breaks
from pvmart.notes.tokens import Tokens, normalise

# A table with no full stop would otherwise be one sentence.
_MOST_TOKENS_AROUND = 60
_IGNORED = ""


@cache
def _wording() -> dict[str, Any]:
    return yaml.safe_load(Path(__file__).with_name("wording.yml").read_text())


def _phrases(listed: str) -> list[str]:
    return [phrase.strip() for phrase in listed.split(";")]


class ReactionFinder:
    def __init__(self, terms: Mapping[str, str], lower_terms: Mapping[str, str]) -> None:
        """Takes each reported term with its label, and each lower term with its preferred one."""
        wording = _wording()
        other_names = {
            name: term for term, names in wording["other_names"].items() for name in _phrases(names)
        }
        ordinary = set(_phrases(wording["ordinary_words"]))
        # A phrase means what the first of these takes it for.
        sources = [
            terms,
            {name: terms[term] for name, term in lower_terms.items() if term in terms},
            {name: terms[term] for name, term in other_names.items() if term in terms},
        ]
        named = [
            (phrase, _IGNORED if name in ordinary else source[name])
            for source in sources
            for name, phrase in zip(sorted(source), normalise(sorted(source)), strict=True)
            if len(phrase) > 2
        ]
        self._events: dict[str, set[str]] = {}
        for vary in (_spellings, _rewordings):
            found: dict[str, set[str]] = {}
            for phrase, event in named:
                for variant in vary(phrase):
                    found.setdefault(variant, set()).add(event)
            self._events = found | self._events
        self._phrases = sorted(self._events)
        rules = [
            {"reach": None, "phrase": phrase} | rule
            for rule in wording["triggers"]
            for phrase in _phrases(rule["phrases"])
        ]
        self._triggers = Triggers(pa.Table.from_pylist(rules))
        self._finder = PhraseFinder(self._phrases, self._triggers.phrases)

    def named(self, names: Sequence[str]) -> dict[str, list[str]]:
        """The reported terms that each whole name stands for, as `Fever` does for `pyrexia`."""
        return {
            name: sorted(self._events.get(phrase, set()) - {_IGNORED})
            for name, phrase in zip(names, normalise(names), strict=True)
        }

    def find(self, texts: Sequence[str]) -> Iterator[tuple[int, str, str]]:
        """Each mention that is affirmed: the number of its text, its event, and its sentence."""
        tokens = Tokens(texts)
        breaks = find_breaks(tokens)
        terms, triggers = (
            spans[at_or_after(breaks.sentences, spans.starts + 1) >= spans.ends]
            for spans in self._finder.find(tokens)
        )
        terms = terms.longest()
        contexts = deciding_triggers(self._triggers, triggers, tokens, breaks, terms)
        terms = terms[(contexts["negated"] == NO_TRIGGER) & (contexts["historical"] == NO_TRIGGER)]
        numbers = np.searchsorted(tokens.text_starts, tokens.starts[terms.starts], "right") - 1
        firsts = np.maximum(
            at_or_before(breaks.sentences, terms.starts), terms.starts - _MOST_TOKENS_AROUND
        )
        ends = np.minimum(
            at_or_after(breaks.sentences, terms.ends), terms.ends + _MOST_TOKENS_AROUND
        )
        for number, row, first, end in zip(numbers, terms.rows, firsts, ends, strict=True):
            sentence = " ".join(tokens.text[tokens.starts[first] : tokens.ends[end - 1]].split())
            for event in sorted(self._events[self._phrases[row]] - {_IGNORED}):
                yield int(number), event, sentence


def _spellings(phrase: str) -> set[str]:
    """British and American, singular and plural."""
    american = re.sub(r"[ao]e(?=[a-z])", "e", phrase.replace("ooe", "oe", 1))
    american = re.sub(r"(?<=[a-z]{3})our(?=\b|al)", "or", american).replace("isation", "ization")
    forms = {phrase, american.replace("ised", "ized"), phrase.replace("ooe", "oe")}
    plurals = {re.sub(r"(?<![aeo])y$", "ie", form) + "s" for form in forms}
    return forms | plurals | {re.sub(r"(?<=[^siu])s$", "", form) for form in forms}


@cache
def _same_words() -> list[list[str]]:
    return [_phrases(words) for words in _wording()["same_words"]]


def _rewordings(phrase: str) -> set[str]:
    """MedDRA has `blood bilirubin increased` where a label has `elevations in bilirubin`."""
    forms = {phrase}
    if (
        re.fullmatch(r"blood .* (increased|decreased|abnormal)", phrase)
        and "pressure" not in phrase
    ):
        forms |= {phrase.removeprefix("blood "), phrase.replace("blood", "serum", 1)}
    for form in list(forms):
        rest, _, last = form.rpartition(" ")
        if rest:
            is_change = last in ("increased", "decreased", "prolonged", "abnormal")
            links = (" ", " in ", " of ") if is_change else (" ", " of ", " of the ")
            forms |= {last + link + rest for link in links}
            forms |= {f"{rest} levels {last}"} if is_change else set()
    for words in _same_words():
        for word in words:
            for form in [form for form in forms if f" {word} " in f" {form} " and word in phrase]:
                forms |= {f" {form} ".replace(f" {word} ", f" {other} ").strip() for other in words}
    return set().union(*map(_spellings, forms))
