"""Looks drug names up, whole and never fuzzily, in order of trust."""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import chain, repeat

import pyarrow as pa

from pvmart.drugs.dictionary import open_dictionary
from pvmart.drugs.ingredients import Ingredients

# A name's ingredients, and the source that said so.
Mapping = tuple[tuple[str, ...], str]
_COMBINATION = re.compile(r"\s*(?:,? and |[,/;\\+])\s*")
# The dictionary's main names are titles of articles, some of them about one form or one use.
_FORM = re.compile(
    r" (buccal|implant|inhalation|intramuscular|intravesical|lipid complex|liposomal|lozenges?"
    r"|nasal|otic|patch|(sublingual )?spray|subcutaneous|sublingual|urogenital|vaginal)$"
)
_REMARK = re.compile(r" \((?!rabbit|ovine)[a-z ,-]+\)$")
_WORD = re.compile(r"\w{3,}")
_TRAILING_MARKS = ". ®™"


class DrugNames:
    """Maps names that are already in lower case with single spaces."""

    def __init__(self, reported: pa.Table, synonyms: pa.Table, spellings: pa.Table) -> None:
        """Takes rows of `core_spellings`, the supplied synonyms, and `ingredient_spellings`."""
        self.ingredients = Ingredients(spellings)
        self._of_all = cache(self.ingredients.of_all)
        self._as_title = cache(self._read_title)
        self._us_names = set(self.ingredients.us_names.values())
        self.own: dict[str, set[str]] = defaultdict(set)
        self.votes: dict[str, dict[str, Counter[tuple[str, ...]]]] = {
            "faers": defaultdict(Counter),
            "drugs@fda": defaultdict(Counter),
        }
        reported = reported.filter(reported["substances"].is_valid())
        statements = chain(
            zip(*_columns(synonyms, "source", "name", "substances"), repeat(1), strict=False),
            zip(repeat("faers"), *_columns(reported, "name", "substances", "n_rows"), strict=False),
        )
        for source, name, substances, n_rows in statements:
            if source == "user":
                self.own[name].add(substances)
            elif ingredients := self._of_all(substances):
                self.votes[source][name.rstrip(_TRAILING_MARKS)][ingredients] += n_rows
        self.official = {
            ingredient: source
            for source in reversed(self.votes)
            for votes in self.votes[source].values()
            for ingredients in votes
            for ingredient in ingredients
        }

    def listed(self, ingredients: set[str]) -> set[str]:
        """The names that the vocabularies may give to these ingredients, less those of reports."""
        own_words = {word for name in ingredients for word in _WORD.findall(name)[:1]}
        renamings = chain(self.ingredients.us_names.items(), self.own.items())
        words = own_words.union(
            *(_WORD.findall(n)[:1] for n, meant in renamings if ingredients & set(meant))
        )
        titles = {
            main for main in set(open_dictionary().values()) if words & set(_WORD.findall(main))
        }
        names = {name for name, main in open_dictionary().items() if main in titles}
        return names.union(
            ingredients & self.official.keys(),
            self.own,
            self.votes["drugs@fda"],
            self.ingredients.us_names,
        )

    def map(self, name: str, substances: str | None = None, is_vaccine: bool = False) -> Mapping:
        """`substances` is the row's own `prod_ai`. A vaccine keeps the name that VAERS gave it."""
        if name in self.own:
            return tuple(sorted(self.own[name])), "user"
        if substances and self._of_all(substances):
            ingredients, source = self._of_all(substances), "prod_ai"
        else:
            found = None if is_vaccine else self._look_up(name.rstrip(_TRAILING_MARKS))
            ingredients, source = found or ((name,), "as written")
        if any(ingredient in self.own for ingredient in ingredients):
            renamed = {own for each in ingredients for own in self.own.get(each, [each])}
            return tuple(sorted(renamed)), "user"
        return ingredients, source

    def _look_up(self, name: str) -> Mapping | None:
        if votes := self.votes["faers"].get(name):
            return max(sorted(votes), key=votes.__getitem__), "faers"
        # A brand that FDA lists with different ingredients names none of them for certain.
        if len(products := self.votes["drugs@fda"].get(name, ())) == 1:
            return next(iter(products)), "drugs@fda"
        return self._as_substance(name) or self._as_combination(name)

    def _as_substance(self, name: str) -> Mapping | None:
        ingredients = self.ingredients.of(name)
        if ingredients and all(each in self.official for each in ingredients):
            return ingredients, self.official[ingredients[0]]
        if ingredients in self._us_names:
            return ingredients, "dictionary"
        main = open_dictionary().get(name) or open_dictionary().get(" ".join(ingredients))
        return self._as_title(main) if main else None

    def _read_title(self, main: str) -> Mapping:
        main = self._without_qualifier(main)
        # The dictionary names a combination product by listing its ingredients.
        parts = [main] if main in self.ingredients.us_names else _COMBINATION.split(main)
        if not all(self._is_known(part) for part in parts):
            parts = [main]
        return self._of_all(";".join(parts)), "dictionary"

    def _as_combination(self, name: str) -> Mapping | None:
        """Read `amoxicillin/clavulanate` as two drugs, if each part is a known name."""
        parts = _COMBINATION.split(name)
        found = [self._as_substance(part) for part in parts] if len(parts) > 1 else [None]
        known = [mapping for mapping in found if mapping]
        if len(known) < len(found):
            return None
        return tuple(sorted({each for mapping in known for each in mapping[0]})), known[0][1]

    def _is_known(self, name: str) -> bool:
        spellings = (name, *self.ingredients.of(name))
        return any(s in open_dictionary() or s in self.ingredients.us_names for s in spellings)

    def _without_qualifier(self, title: str) -> str:
        """`fentanyl patch` is fentanyl, and `doxepin (insomnia)` is doxepin."""
        # A vaccine's remark names its maker or its kind.
        for qualifier in () if "vaccine" in title else (_REMARK, _FORM):
            name = qualifier.sub("", title)
            if all(map(self._is_known, _COMBINATION.split(name))):
                title = name
        return title


def _columns(table: pa.Table, *names: str) -> list[list]:
    return [table[name].to_pylist() for name in names]
