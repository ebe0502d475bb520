"""The names of drugs that may be looked for in prose."""

from functools import cache

from pvmart.drugs.unii import packaged_unii
from pvmart.drugs.vocabulary import INCIDENTAL, ORDINARY, shipped_brands
from pvmart.drugs.words import key_of, listed

_MIN_LENGTH = 5


@cache
def open_dictionary() -> dict[str, str]:
    """Each lower-case generic name or brand of a drug, with its substance."""
    unii = packaged_unii()
    unwanted = INCIDENTAL | listed("not drugs in prose")
    rows = zip(*(column.to_pylist() for column in unii.written.columns), strict=True)
    names = {
        name: substance
        for name, kind, substance in sorted(rows)
        if kind != "cn"
        and substance in unii.drugs
        and substance not in unwanted
        and substance.rpartition(" ")[2] not in listed("not drugs in prose")
    }
    names |= {name: name for names in shipped_brands().values() for name in names}
    names |= {brand: ";".join(ingredients) for brand, ingredients in shipped_brands().items()}
    return {
        name: substance
        for name, substance in names.items()
        if len(name) >= _MIN_LENGTH and key_of(name) not in ORDINARY and name not in unwanted
    }
