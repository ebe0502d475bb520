"""Reduces a substance's name to its ingredient, under its US name."""

import re

import pyarrow as pa

# FDA adds four meaningless letters to a biologic's name, as in adalimumab-adaz.
_BIOLOGIC_SUFFIX = re.compile(
    r"(mab|cept|stim|ase|alfa|beta|glargine|lispro|aspart|tin|tansine|tecan|cel|vec|toxin[ab])"
    r"-(?!alfa|beta|zeta)[a-z]{4}$"
)


class Ingredients:
    def __init__(self, spellings: pa.Table) -> None:
        """`spellings` holds the rows of the `ingredient_spellings` seed."""
        rows = spellings.to_pylist()
        self.salts, self.hydrates, self.minerals = (
            {row["name"] for row in rows if row["kind"] == kind}
            for kind in ("salt", "hydrate", "mineral")
        )
        self.us_names = {
            row["name"]: tuple(row["ingredient"].split(";"))
            for row in rows
            if row["kind"] == "synonym"
        }

    def of(self, substance: str) -> tuple[str, ...]:
        """`warfarin sodium` is warfarin, but `sodium chloride` is itself."""
        words = _BIOLOGIC_SUFFIX.sub(r"\1", substance.strip()).split()
        if not words:
            return ()
        droppable = self.hydrates if words[0] in self.minerals else self.hydrates | self.salts
        while len(words) > 1 and words[-1] in droppable and " ".join(words) not in self.us_names:
            words.pop()
        name = " ".join(words).rstrip(",")
        return self.us_names.get(name, (name,))

    def of_all(self, substances: str) -> tuple[str, ...]:
        """The ingredients in a list, which FAERS splits with `\\` and Drugs@FDA with `;`."""
        parts = re.split(r"[\\;](?![^()]*\))", substances)
        return tuple(sorted({ingredient for part in parts for ingredient in self.of(part)}))
