"""Reads a name as a product: brand or ingredients, then strength, form and supplier."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from pvmart.drugs.ingredients import Ingredients, Names, in_order
from pvmart.drugs.vocabulary import DICTIONARY, INCIDENTAL, ORDINARY, Entries, Entry
from pvmart.drugs.words import CLOSE, FILLERS, JOINERS, OPEN, is_filler, key_of, listed

# How sure a reading is, from most to least.
EXACT, EVERY_WORD, SOME_WORDS, CORRECTED = "exact", "every word", "some words", "corrected"
SURE = (EXACT, EVERY_WORD)
_CONTRADICTIONS = listed("contradictions")
_EXTENSIONS = listed("extensions")
_VEHICLES = {("sodium chloride",), ("dextrose",), ("water",)}
_LEADING_SALTS = {("sodium",), ("potassium",)}
_MAX_WORDS_IN_A_TERM = 6
_BIOLOGIC_SUFFIX_LENGTH = 4


class Reading(NamedTuple):
    """With no ingredients, `product` is the words that the name starts with."""

    ingredients: Names = ()
    source: str = DICTIONARY
    certainty: str | None = None
    product: str | None = None


@dataclass(slots=True)
class _Part:
    """The words between two joiners or brackets."""

    is_bracketed: bool = False
    is_joined: bool = False
    terms: list[tuple[Entry, str]] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    starts_unknown: bool = False
    is_corrected: bool = False


class Reader:
    def __init__(
        self,
        vocabulary: Entries,
        ingredients: Ingredients,
        correct: Callable[[str], Entry | None] = lambda word: None,
        translate: Callable[[Sequence[str]], Sequence[str]] = lambda words: words,
    ) -> None:
        self.keys = vocabulary.keys
        self.entry = cache(vocabulary.entry)
        self._correct = cache(correct)
        self._translate = translate
        self._endings = {word for name in ingredients.endings for word in name.split()}
        self._minerals = ingredients.minerals

    def read(self, name: str, words: Sequence[str]) -> Reading:
        """`words` are those of `name`. The whole name is looked up first, and then its parts."""
        key = key_of(name)
        if key in self.keys and (entry := self.entry(key)):
            product = _brand_of(words) if entry.is_brand else None
            return Reading(entry.ingredients, entry.source, EXACT, product)
        english = self._translate(words)
        parts = self._parts(english)
        if not (reading := _combine(parts)):
            return Reading(product=_leading_words(parts))
        return reading if english == words else reading._replace(certainty=CORRECTED)

    def _parts(self, words: Sequence[str]) -> list[_Part]:
        part = _Part()
        parts, depth, start, n_words = [part], 0, 0, len(words)
        previous: Entry | None = None
        while start < n_words:
            word = words[start]
            if word in JOINERS or word in (OPEN, CLOSE):
                depth = max(0, depth + (word == OPEN) - (word == CLOSE))
                part, previous = _Part(depth > 0, word in JOINERS), None
                parts.append(part)
                start += 1
                continue
            entry, end = self._longest_term(words, start)
            if previous and end == start + 1 and self._is_ending(word, previous):
                entry = None
            elif entry or word in FILLERS or word.isdigit() or word == "in":
                pass
            elif entry := self._corrected(word, part):
                part.is_corrected = True
            else:
                part.starts_unknown |= not part.terms
                part.unknown.append(word)
                previous = None
            if entry and not _is_beside_the_point(entry, words, start, end):
                if previous and previous.ingredients in _LEADING_SALTS and not entry.is_weak:
                    part.terms.pop()
                part.terms.append((entry, _brand_of(words[start:end]) if entry.is_brand else ""))
                previous = entry
            start = end
        return parts

    def _corrected(self, word: str, part: _Part) -> Entry | None:
        # After an unknown word, this may be only the end of a name, as in `fluoro uracile`.
        if part.starts_unknown or word in self.keys or word in ORDINARY:
            return None
        return self._correct(word)

    def _longest_term(self, words: Sequence[str], start: int) -> tuple[Entry | None, int]:
        key, found, end, keys = "", None, start + 1, self.keys
        for stop, word in enumerate(words[start : start + _MAX_WORDS_IN_A_TERM], start + 1):
            key += word
            if key in keys and not all(map(is_filler, words[start:stop])) and self.entry(key):
                found, end = self.entry(key), stop
        return found, end

    def _is_ending(self, word: str, previous: Entry) -> bool:
        """Whether a word is the salt, or a biologic's suffix, of the term before it."""
        name = previous.ingredients[0]
        if word in self._endings:
            # `calcium magnesium` and `vitamin d calcium` are two things each.
            return name not in self._minerals and not (
                word in INCIDENTAL and ("vitamin" in name or name.endswith("calciferol"))
            )
        is_biologic = name.endswith(("mab", "cept", "stim"))
        return is_biologic and len(word) == _BIOLOGIC_SUFFIX_LENGTH and word not in ORDINARY


def _is_beside_the_point(entry: Entry, words: Sequence[str], start: int, end: int) -> bool:
    """As in `alcohol free`, or `heparin in sodium chloride`."""
    if entry.ingredients in _VEHICLES and "in" in words[1:start]:
        return True
    return end < len(words) and words[end] == "free" and "base" not in words


def _combine(parts: list[_Part]) -> Reading | None:
    is_understood = not any(part.unknown for part in parts)
    chosen: list[tuple[Entry, str]] = []
    product, is_corrected = None, False
    for part in parts:
        if not _CONTRADICTIONS.isdisjoint(part.unknown) and not (chosen and part.is_bracketed):
            return None
        for place, (entry, text) in enumerate(part.terms):
            if entry.is_weak and (part.unknown or (part.is_bracketed and not is_understood)):
                continue
            if entry.is_weak and part.is_bracketed and chosen and not part.is_joined:
                continue
            if entry.is_brand:
                if not _is_the_brand(entry, part, place, chosen):
                    continue
                product = product or text
            chosen.append((entry, text))
            is_corrected |= part.is_corrected
    if not chosen or (not is_understood and _has_more_in_it(parts, chosen)):
        return None
    ingredients = _most_specific(_stated(parts, chosen))
    certainty = CORRECTED if is_corrected else EVERY_WORD if is_understood else SOME_WORDS
    source = next((e.source for e, _ in chosen if e.source != DICTIONARY), DICTIONARY)
    return Reading(ingredients, source, certainty, product)


def _is_the_brand(entry: Entry, part: _Part, place: int, chosen: list[tuple[Entry, str]]) -> bool:
    """A brand leads its part of a name. Further on, it is more often a supplier or a flavour."""
    if any(entry.ingredients == other.ingredients for other, _ in chosen):
        return True
    # `Insulin Actrapid` says which insulin.
    if place == 1 and entry.ingredients[0].startswith(part.terms[0][0].ingredients[0] + " "):
        return True
    if place or part.starts_unknown or (entry.is_doubtful and part.unknown):
        return False
    if entry.source != DICTIONARY:
        # Supplied tables have products named after any word, so more is asked of theirs.
        named = {n for e, _ in part.terms if not (e.is_brand or e.is_weak) for n in e.ingredients}
        return not chosen and not part.is_bracketed and named.issubset(entry.ingredients)
    if part.is_bracketed:
        return not chosen and not part.unknown
    return not chosen or part.is_joined


def _has_more_in_it(parts: list[_Part], chosen: list[tuple[Entry, str]]) -> bool:
    """Whether the unknown words may well be another ingredient, or another product."""
    if all(entry.is_weak for entry, _ in chosen):
        return True
    main = [part for part in parts if not part.is_bracketed and (part.terms or part.unknown)]
    spelled_out = len({entry.ingredients for entry, _ in chosen}) > 1
    if not spelled_out and any(p.terms and not _EXTENSIONS.isdisjoint(p.unknown[:2]) for p in main):
        return True
    return any(
        later.is_joined and bool(earlier.terms) != bool(later.terms)
        for earlier, later in pairwise(main)
    ) and not any(part.terms for part in parts if part.is_bracketed)


def _stated(parts: list[_Part], chosen: list[tuple[Entry, str]]) -> set[str]:
    """A brand means different things in different countries, so its own brackets overrule it."""
    names = {name for entry, _ in chosen for name in entry.ingredients}
    brand = chosen[0][0]
    if brand.is_brand and len(chosen) > 1:
        explained = {
            name
            for part in parts
            if part.is_bracketed and not part.unknown
            for entry, _ in part.terms
            if not entry.is_brand and not entry.is_weak
            for name in entry.ingredients
        }
        stems = {name.partition(" ")[0] for name in explained}
        if explained and stems.isdisjoint(name.partition(" ")[0] for name in brand.ingredients):
            return names.difference(brand.ingredients)
    return names


def _most_specific(names: set[str]) -> Names:
    """`Viread (tenofovir)` is only tenofovir disoproxil."""
    if len(names) > 1:
        names = {n for n in names if not any(other.startswith(n + " ") for other in names)}
    return in_order(names)


def _brand_of(words: Sequence[str]) -> str:
    """`xeljanz xr` is a form of the product xeljanz."""
    kept = list(words[: words.index(OPEN)] if OPEN in words[1:] else words)
    while len(kept) > 1 and is_filler(kept[-1]):
        kept.pop()
    return " ".join(word for word in kept if word.isalnum())


def _leading_words(parts: list[_Part]) -> str | None:
    first = parts[0]
    return " ".join(first.unknown) if first.unknown and not first.terms else None
