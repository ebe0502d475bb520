"""Spells out the seeds' phrases, in which `{relative}` stands for each word of that group."""

import re
from collections import defaultdict
from functools import cache
from itertools import product

import pyarrow as pa

_GROUP = re.compile(r"\{([^}]+)\}")


def spelt_out(seed: pa.Table, groups: pa.Table) -> pa.Table:
    """A row for each reading of the seed's last column. `{name?}` may also stand for nothing."""
    members = defaultdict(list)
    for row in groups.to_pylist():
        members[row["word_group"]].append(row["word"])

    @cache
    def words_of(name: str) -> list[str]:
        if name.endswith("?"):
            return ["", *words_of(name[:-1])]
        if name not in members:
            raise KeyError(f"The seed note_word_groups has no group {name}.")
        return [reading for word in members[name] for reading in readings(word)]

    def readings(phrase: str) -> list[str]:
        parts = _GROUP.split(phrase)
        choices = (words_of(part) if place % 2 else [part] for place, part in enumerate(parts))
        return [" ".join("".join(choice).split()) for choice in product(*choices)]

    last = seed.num_columns - 1
    phrases = [readings(phrase) for phrase in seed[last].to_pylist()]
    rows = seed.take([row for row, each in enumerate(phrases) for _ in each])
    column = pa.array([phrase for each in phrases for phrase in each], pa.string())
    return rows.set_column(last, seed.column_names[last], column)
