"""Splits a product's name into words, and knows those that are not substances or brands."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import cache
from importlib.resources import files

import yaml


def read_list(name: str) -> dict:
    return yaml.safe_load((files("pvmart.drugs") / name).read_text(encoding="utf-8"))


_LISTS = read_list("words.yml")


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(_LISTS[name].split())


_ROUTE_RANKS = {
    word: (rank, route)
    for rank, (route, route_words) in enumerate(_LISTS["routes"].items())
    for word in route_words.split()
}
_ROUTE_WORDS = frozenset(_ROUTE_RANKS)
_ABSORBED_FROM_GELS = listed("absorbed from gels")
LOCAL_ROUTES = listed("local routes")
SUPPLIERS = listed("suppliers")
FILLERS = _ROUTE_WORDS | listed("forms") | SUPPLIERS
JOINERS = frozenset(("+", "and", "with", "et", "und", "y", "con"))
OPEN, CLOSE = "(", ")"

_STRENGTH = re.compile(
    r"(?<![a-z\d])\d[\d.,]* ?"
    r"(?:%|(?:[mμun]?g|mcg|gm|ml|iu|units?|meq|mmol|(?:micro|milli)?grams?)\b)"
    r"(?: ?/ ?(?:[\d.,]* ?(?:ml|g|dose|hr?|hours?|kg|m2|actuat)\b)?(?=[\d ]|$))?"
    # WHODrug's record numbers, as in /00002701/, and abbreviations with a slash.
    r"|/\d{6,}/?|\b(?:s/f|w/[vw]|d5w)\b"
)
_MARKS = str.maketrans("[]{}/\\;&", "()()++++")
_WORD = re.compile(r"[^\W\d_]+|\d+|[()+]")
_CYRILLIC = str.maketrans(
    dict(zip("абвгдезиіклмнопрстуфхцыэ", "abvgdeziiklmnoprstufhcie", strict=True))
    | {"ж": "zh", "ч": "ch", "ш": "sh", "ю": "u", "я": "ia", "ь": "", "ъ": ""}
)
_NOT_KEY = re.compile(r"[\W_]+")


def _unaccented(name: str) -> str:
    if name.isascii():
        return name
    letters = unicodedata.normalize("NFKD", name.replace("™", "")).translate(_CYRILLIC)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def key_of(name: str) -> str:
    """Letters and digits only, so that `co-codamol`, `co codamol` and `cocodamol` are one."""
    return _NOT_KEY.sub("", _unaccented(name))


def words_of(name: str) -> list[str]:
    """The words, numbers and brackets of a name, less its strengths. `+` joins two parts."""
    text = _STRENGTH.sub(" ", _unaccented(name)).replace(" w/", " + ")
    return _WORD.findall(text.translate(_MARKS))


def is_filler(word: str) -> bool:
    return word in FILLERS or word.isdigit()


def route_of(words: Sequence[str], ingredients: Collection[str]) -> str | None:
    """The route that a name states, or that its form implies."""
    if shown := _ROUTE_WORDS.intersection(words):
        return min(map(_ROUTE_RANKS.__getitem__, shown))[1]
    if ("gel" in words or "foam" in words) and "soft" not in words and "liquid" not in words:
        is_absorbed = any(name.partition(" ")[0] in _ABSORBED_FROM_GELS for name in ingredients)
        return None if is_absorbed else "topical"
    return None
