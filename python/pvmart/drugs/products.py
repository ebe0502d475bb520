"""The supplied tables of products, as a vocabulary on top of the default one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from spellchecker import SpellChecker

from pvmart.drugs.ingredients import Names, in_order
from pvmart.drugs.reader import SURE, Reader
from pvmart.drugs.spelling import Speller
from pvmart.drugs.vocabulary import ORDINARY, DefaultVocabulary, Entry
from pvmart.drugs.words import OPEN, is_filler, key_of, words_of

# A name's meaning needs this share of the rows that list it.
_AGREEMENT = 0.8
_MIN_LENGTH, _MIN_STEM_LENGTH = 4, 6
_LIST_MARK = re.compile(r"(?:[;\\|/]|, | & | \+ )(?![^()]*\))")
# The BNF files products under headings such as `Other Emollient Preps`.
_HEADING = re.compile(r"\b(other|dummy|preps?|preparations|compound|combined|proprietary)\b")
# EMA lists how an extract was made among its substances.
_SOLVENTS = re.compile(r"extraction solvents?\b[^;]*")

# A product's substances as a table wrote them, and that table's kind.
Statement = tuple[str, str]


@cache
def _english() -> SpellChecker:
    return SpellChecker()


class SuppliedVocabulary:
    def __init__(self, rows: Iterable[tuple[str, str, str]], default: DefaultVocabulary) -> None:
        """Each row is one product: its source, name and substances."""
        self.default = default
        self.speller = Speller(default)
        self._plain = Reader(default, default.ingredients)
        self._ingredients_of = cache(self._read_substances)
        self.names: dict[str, str] = {}
        self.statements: dict[str, list[Statement]] = defaultdict(list)
        by_stem: dict[str, list[Statement]] = defaultdict(list)
        for source, name, substances in rows:
            words = _brand_words(name)
            if len(key := "".join(words)) >= _MIN_LENGTH and not ORDINARY.issuperset(words):
                self.names[name] = key
                self.statements[key].append((substances, source))
                if len(words) > 1 and len(words[0]) >= _MIN_STEM_LENGTH:
                    by_stem[words[0]].append((substances, source))
        self._written = {key: name for name, key in sorted(self.names.items())}
        # `Foo Continus` also says what Foo is, unless some vocabulary knows Foo itself.
        self._stems = by_stem.keys() - self.statements.keys() - default.keys - ORDINARY
        self.statements |= {stem: by_stem[stem] for stem in self._stems}
        self.keys = default.keys | self.statements.keys()

    def entry(self, key: str) -> Entry | None:
        known = self.default.entry(key)
        if key not in self.statements or (known and not known.is_brand):
            return known
        if not known and self._starts_with_a_substance(self._written.get(key, key)):
            return None
        words = _brand_words(self._written.get(key, key))
        is_english = not known and all(word in _english() for word in words)
        if is_english and key in self._stems:
            return None
        votes = Counter(self._ingredients_of(text) for text, _ in self.statements[key])
        [(names, n_rows)] = votes.most_common(1)
        if not names or n_rows < _AGREEMENT * votes.total():
            return known
        source = min(source for _, source in self.statements[key])
        # Drugs@FDA gives Venofer and Velphoro one substance, so the shipped brands come first.
        if known and key in self.default.brands and names != known.ingredients:
            return known
        # Tables leave ingredients out, and have their own words for those that are not known.
        if known and (set(names) < set(known.ingredients) or not all(map(self._is_known, names))):
            return known
        # `Triamteren` is a substance in German, whatever else is sold under a name that has it.
        substance = None if known else self.speller.correct(key)
        if substance and set(substance.ingredients) <= set(names):
            return substance
        return Entry(names, is_brand=True, source=source, is_doubtful=is_english)

    def _starts_with_a_substance(self, name: str) -> bool:
        """`Zopiclone Actavis` is no brand, and what it holds is better read from its words."""
        words = _brand_words(name)
        heads = (self._plain.entry("".join(words[:n])) for n in range(1, len(words) + 1))
        return any(entry and not entry.is_brand and not entry.is_weak for entry in heads)

    def _is_known(self, name: str) -> bool:
        return key_of(name) in self.default.keys

    def _read_substances(self, text: str) -> Names:
        if _HEADING.search(text):
            return ()
        found: list[str] = []
        for listed in _SOLVENTS.sub("", text).split(";"):
            is_one = self._is_known(listed)
            for part in [listed] if is_one else _LIST_MARK.split(listed):
                found += self._read_substance(part.strip())
        return in_order(n for n in found if not self.default.ingredients.is_qualifier(n))

    def _read_substance(self, text: str) -> Names:
        names = self.default.ingredients.of(text)
        if all(map(self._is_known, names)):
            return names
        words = words_of(text)
        if all(is_filler(word) or not word.isalnum() for word in words):
            return ()
        reading = self._plain.read(text, words)
        if reading.certainty in SURE or (reading.ingredients and OPEN in words):
            return reading.ingredients
        return names


def _brand_words(name: str) -> list[str]:
    """A product's name up to its first bracket, less the form and supplier at its end."""
    words = words_of(name)
    if OPEN in words[1:]:
        del words[words.index(OPEN, 1) :]
    words = [word for word in words if word.isalnum()]
    while words and is_filler(words[-1]):
        words.pop()
    return words
