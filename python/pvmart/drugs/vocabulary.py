"""What each known name means, by the shipped lists, FDA's names and the supplied products."""

from functools import cache
from typing import NamedTuple, Protocol

from pvmart.drugs.ingredients import Ingredients, Names, in_order
from pvmart.drugs.unii import ALTERNATIVE
from pvmart.drugs.words import FILLERS, key_of, listed, read_list

DICTIONARY = "dictionary"
ORDINARY = listed("ordinary") | listed("contradictions") | listed("extensions") | FILLERS
INCIDENTAL = listed("incidental")
# A shorter synonym is often an abbreviation or an ordinary word.
_MIN_SAFE_LENGTH = 7


class Entry(NamedTuple):
    ingredients: Names
    is_brand: bool = False
    # It counts only in a name whose every word is understood.
    is_weak: bool = False
    source: str = DICTIONARY
    # A brand that other words after it may make another product, as in `Crest Pro-Health`.
    is_doubtful: bool = False


class Entries(Protocol):
    """A vocabulary. `keys` holds every key for which `entry` may give something."""

    keys: set[str]

    def entry(self, key: str) -> Entry | None: ...


@cache
def shipped_brands() -> dict[str, Names]:
    return {
        brand: tuple(ingredients.split(";"))
        for ingredients, brands in read_list("brands.yml").items()
        for brand in brands.split(", ")
    }


class DefaultVocabulary:
    def __init__(self, ingredients: Ingredients) -> None:
        self.ingredients = ingredients
        self.unii = unii = ingredients.unii
        self.brands = {key_of(brand): names for brand, names in shipped_brands().items()}
        self.plain = {key_of(name): name for names in self.brands.values() for name in names}
        self.keys = set().union(
            *(ingredients.us_keys, self.brands, self.plain),
            *(unii.official, unii.synonyms, unii.brands, unii.components),
        )
        self.keys -= ORDINARY

    def entry(self, key: str) -> Entry | None:
        if key not in self.keys:
            return None
        if names := self.ingredients.us_keys.get(key):
            return Entry(in_order(names), is_weak=names[0] in INCIDENTAL or key == "hct")
        if key in self.brands:
            return Entry(self.ingredients.of_all(";".join(self.brands[key])), is_brand=True)
        if key in self.plain:
            return Entry(self.ingredients.of(self.plain[key]), is_weak=key in INCIDENTAL)
        if key in self.unii.official:
            return self._substance(self.unii.official[key], is_safe=True)
        # FDA has `Anoro Ellipta` under only one of the ingredients of Anoro.
        for length in range(1, len(key)):
            if key[:length] in self.brands and key[length:] in FILLERS:
                return self.entry(key[:length])
        if key in self.unii.components:
            parts = self.unii.components[key].replace(ALTERNATIVE, ";")
            # Where FDA records only one component, the others would be lost.
            names = self.ingredients.of_all(parts)
            if len(names) > 1:
                return Entry(names, is_brand=True)
        if key in self.unii.brands:
            names = self.ingredients.agreed(self.unii.brands[key])
            return Entry(names, is_brand=True) if names else None
        if not (substance := self.unii.synonyms.get(key)):
            return None
        is_alike = key[: _MIN_SAFE_LENGTH // 2] in substance
        return self._substance(substance, is_safe=is_alike and len(key) >= _MIN_SAFE_LENGTH)

    def _substance(self, alternatives: str, is_safe: bool) -> Entry | None:
        if not (names := self.ingredients.agreed(alternatives)):
            return None
        # Among medicines with no generic name, the short names are those of foods and flavours.
        is_long = len(names[0]) >= _MIN_SAFE_LENGTH + 3
        trusted = self.unii.medicines if is_long else self.unii.drugs
        is_drug = not trusted.isdisjoint([*names, *alternatives.split(ALTERNATIVE)])
        is_incidental = names[0] in INCIDENTAL or names[0].endswith(" ion")
        return Entry(names, is_weak=is_incidental or not (is_safe and is_drug))
