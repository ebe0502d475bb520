"""Maps drug names to ingredients, asking each source in order of trust."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from pvmart.drugs.ingredients import Ingredients, Names, in_order
from pvmart.drugs.languages import Translator
from pvmart.drugs.products import SuppliedVocabulary
from pvmart.drugs.reader import EXACT, SURE, Reader, Reading
from pvmart.drugs.unii import unii_with
from pvmart.drugs.vocabulary import DefaultVocabulary, shipped_brands
from pvmart.drugs.words import route_of, words_of

AS_WRITTEN = "as written"
# A name's ingredients, and the source that said so.
Mapping = tuple[Names, str]
_TRAILING_MARKS = ". ®™"
_UNII = "unii "
# VAERS ends a vaccine's name with its brand, as in `influenza (seasonal) (fluzone)`.
_VACCINE_BRAND = re.compile(r"\((?!no brand|unknown|foreign)([^()]+)\)+$")
# No product has a longer name. Reading prose word by word would find drugs that it only mentions.
_MAX_LENGTH = 500


class Product(NamedTuple):
    """All that a name says. A name that is not understood is its own ingredient."""

    ingredients: Names
    source: str
    certainty: str | None = None
    product: str | None = None
    route: str | None = None


class DrugNames:
    """Maps names that are already in lower case with single spaces."""

    def __init__(self, reported: pa.Table, synonyms: pa.Table, spellings: pa.Table) -> None:
        """Takes rows of `core_spellings`, the supplied synonyms, and `ingredient_spellings`."""
        synonyms = synonyms.select(["source", "name", "substances"]).cast(
            pa.schema([(name, pa.string()) for name in ("source", "name", "substances")])
        )
        is_unii = pc.starts_with(pc.field("source"), _UNII)
        self.ingredients = Ingredients(spellings, unii_with(_as_unii(synonyms.filter(is_unii))))
        self.own: dict[str, set[str]] = defaultdict(set)
        for _, name, ingredient in _rows(synonyms.filter(pc.field("source") == "user")):
            self.own[name].add(ingredient)
        default = DefaultVocabulary(self.ingredients)
        products = synonyms.filter(~is_unii & (pc.field("source") != "user"))
        self._supplied = SuppliedVocabulary(_rows(products), default)
        correct, translate = self._supplied.speller.correct, Translator(default).in_english
        self._lenient = Reader(self._supplied, self.ingredients, correct, translate)
        self._strict = Reader(self._supplied, self.ingredients)
        self._in_faers = self._commonest(reported.filter(reported["substances"].is_valid()))
        self._faers_ingredients = {name for names in self._in_faers.values() for name in names}

    def map(self, name: str, substances: str | None = None, is_vaccine: bool = False) -> Mapping:
        """For a typed name, or a term of a lexicon: every word must be understood."""
        product = self.read(name, substances, is_vaccine, only_sure=True)
        return product.ingredients, product.source

    def read(
        self,
        name: str,
        substances: str | None = None,
        is_vaccine: bool = False,
        only_sure: bool = False,
    ) -> Product:
        """`substances` is the row's own `prod_ai`. A vaccine keeps the name that VAERS gave it."""
        words = [] if is_vaccine or len(name) > _MAX_LENGTH else words_of(name)
        stated = self.ingredients.of_all(substances) if substances else ()
        if is_vaccine:
            brand = _VACCINE_BRAND.search(name)
            reading = Reading(product=brand[1] if brand else None)
        else:
            reading = (self._strict if only_sure else self._lenient).read(name, words)
        ingredients, source, certainty, product = reading

        if name in self.own:
            ingredients, source, certainty = in_order(self.own[name]), "user", EXACT
        elif stated:
            ingredients, source, certainty = stated, "prod_ai", EXACT
        elif not is_vaccine and (usual := self._by_faers(name, certainty)):
            ingredients, source, certainty = usual, "faers", EXACT
        elif product in self.own and not is_vaccine:
            ingredients, source, certainty = in_order(self.own[product]), "user", SURE[-1]
        elif not ingredients or (only_sure and certainty not in SURE):
            ingredients, source, certainty = (name,), AS_WRITTEN, None
            product = product if is_vaccine else None

        if self.own and name not in self.own and not self.own.keys().isdisjoint(ingredients):
            ingredients = in_order(own for i in ingredients for own in self.own.get(i, [i]))
            source = "user"
        product = None if product in ingredients else product or None
        return Product(ingredients, source, certainty, product, route_of(words, ingredients))

    def listed(self, ingredients: set[str]) -> set[str]:
        """The names that the vocabularies may give to these ingredients, less those of reports."""
        renamed = {name for name, meant in self.own.items() if not ingredients.isdisjoint(meant)}
        wanted, written = ingredients | renamed, self.ingredients.unii.written
        substances = [
            substance
            for substance in written["substance"].unique().to_pylist()
            if wanted.issuperset(self.ingredients.of(substance))
        ]
        names = written.filter(pc.field("substance").isin(pa.array(substances, pa.string())))
        return set(names["name"].to_pylist()).union(
            ingredients, self.own, shipped_brands(), self.ingredients.us_names, self._supplied.names
        )

    def _by_faers(self, name: str, certainty: str | None) -> Names | None:
        if usual := self._in_faers.get(name.rstrip(_TRAILING_MARKS)):
            return usual
        # A substance too new for the vocabularies is known once FAERS has named it.
        if certainty in SURE or not self._faers_ingredients:
            return None
        names = self.ingredients.reduce(name)
        return names if names and self._faers_ingredients.issuperset(names) else None

    def _commonest(self, reported: pa.Table) -> dict[str, Names]:
        votes: Counter[tuple[str, Names]] = Counter()
        for name, substances, n_rows in _rows(reported.select(["name", "substances", "n_rows"])):
            if ingredients := self.ingredients.of_all(substances):
                votes[name.rstrip(_TRAILING_MARKS), ingredients] += n_rows
        commonest: dict[str, Names] = {}
        for (name, ingredients), n_rows in votes.items():
            rival = commonest.setdefault(name, ingredients)
            if (-n_rows, ingredients) < (-votes[name, rival], rival):
                commonest[name] = ingredients
        return commonest


def _rows(table: pa.Table) -> Iterator[tuple]:
    return zip(*(column.to_pylist() for column in table.columns), strict=True)


def _as_unii(rows: pa.Table) -> pa.Table:
    kinds = pc.utf8_slice_codeunits(rows["source"], len(_UNII))
    return pa.table({"name": rows["name"], "type": kinds, "substance": rows["substances"]})
