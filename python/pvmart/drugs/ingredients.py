"""Reduces a substance's name to its ingredient, under its US name."""

import re
from collections.abc import Iterable
from functools import cache

import pyarrow as pa

from pvmart.drugs.unii import ALTERNATIVE, Unii
from pvmart.drugs.words import key_of

# FDA adds four meaningless letters to a biologic's name, as in adalimumab-adaz.
_BIOLOGIC_SUFFIX = re.compile(r"(?<=[a-z]{4})-(?!alfa|beta|zeta)[a-z]{4}$")
_BIOLOGIC_STEM = re.compile(
    r"(mab|cept|stim|ase|alfa|beta|glargine|lispro|aspart|tin|tansine|tecan|cel|vec|toxin[ab]"
    r"|ermin|pegol|gene|kin|tox|fusp|human|tropin|trogon|tide|sirine|cog|gen|pec)-[a-z]{4}$"
)
_LIST_MARK = re.compile(r"[\\;](?![^()]*\))")
_QUALIFIERS = ("human", "conjugated", "activated", "monobasic", "dibasic", "live", "inactivated")

Names = tuple[str, ...]


def in_order(ingredients: Iterable[str]) -> Names:
    return tuple(sorted(set(ingredients)))


class Ingredients:
    def __init__(self, spellings: pa.Table, unii: Unii) -> None:
        """`spellings` holds the rows of the `ingredient_spellings` seed."""
        rows = spellings.to_pylist()
        self.unii = unii
        self.salts, self.hydrates, self.minerals = (
            {row["name"] for row in rows if row["kind"] == kind}
            for kind in ("salt", "hydrate", "mineral")
        )
        self.endings = self.salts | self.hydrates
        self.us_names = {
            row["name"]: tuple(row["ingredient"].split(";"))
            for row in rows
            if row["kind"] == "synonym"
        }
        self.us_keys: dict[str, Names] = {
            key_of(name): (name,) for names in self.us_names.values() for name in names
        } | {key_of(name): names for name, names in self.us_names.items()}
        self.of = cache(self.reduce)
        self.of_all = cache(self._of_all)

    def agreed(self, alternatives: str) -> Names:
        """The ingredients of a name in `Unii`, or none if it stands for different ones."""
        meanings = {self._reduced(substance) for substance in alternatives.split(ALTERNATIVE)}
        return meanings.pop() if len(meanings) == 1 else ()

    def reduce(self, substance: str) -> Names:
        """`warfarin sodium` is warfarin, but `sodium chloride` is itself."""
        return self._reduced(substance, may_rename=True) if substance.strip() else ()

    def _of_all(self, substances: str) -> Names:
        """The ingredients in a list, which FAERS splits with `\\` and Drugs@FDA with `;`."""
        names = in_order(name for part in _LIST_MARK.split(substances) for name in self.of(part))
        # A list with commas cuts `doxorubicin, liposomal` in two.
        return tuple(name for name in names if not self.is_qualifier(name)) or names

    def is_qualifier(self, name: str) -> bool:
        return name in self.hydrates or name in _QUALIFIERS

    def _reduced(self, substance: str, may_rename: bool = False) -> Names:
        name = self._without_endings(substance.strip())
        key = key_of(name)
        if key in self.us_keys:
            return self.us_keys[key]
        # The salt is dropped before FDA's name is sought, so all salts of a drug end alike.
        official = self.unii.official.get(key) or (may_rename and self.unii.synonyms.get(key))
        if official and official != name:
            meanings = {self._without_endings(each) for each in official.split(ALTERNATIVE)}
            if len(meanings) == 1:
                name = meanings.pop()
        return self.us_keys.get(key_of(name), (name,))

    def _without_endings(self, substance: str) -> str:
        if _BIOLOGIC_STEM.search(substance):
            substance = _BIOLOGIC_SUFFIX.sub("", substance)
        words = substance.split()
        droppable = self.hydrates if words[0] in self.minerals else self.endings
        while len(words) > 1 and key_of("".join(words)) not in self.us_keys:
            if len(words) > 2 and " ".join(words[-2:]) in droppable:
                del words[-2:]
            elif words[-1].rstrip(",") in droppable:
                words.pop()
            else:
                break
        return " ".join(words).rstrip(",")
