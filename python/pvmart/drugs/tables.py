"""The tables of drug names that the core stores."""

from collections import defaultdict
from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from pvmart.drugs.names import DrugNames, Mapping
from pvmart.errors import InputError

AS_WRITTEN = "as written"


def add_ingredients(spellings: pa.Table, names: DrugNames, map_own_names: bool) -> pa.Table:
    """Repeat each row of `core_spellings` for each of its ingredients.

    A row that is not from FAERS or VAERS stays as written unless `map_own_names`.
    """
    rows = zip(*(spellings[c].to_pylist() for c in ("dataset", "name", "substances")), strict=True)
    mappings = (
        names.map(name, substances, is_vaccine=dataset == "vaers")
        if map_own_names or dataset in ("faers", "vaers")
        else ((name,), AS_WRITTEN)
        for dataset, name, substances in rows
    )
    return _repeated(spellings.select(["dataset", "spelling_key", "name", "n_rows"]), mappings)


def typed_drugs(
    typed: Iterable[pa.ChunkedArray], in_data: pa.ChunkedArray, names: DrugNames, map_names: bool
) -> pa.Table:
    """The ingredients of each typed name, and of the vocabularies' names for those `in_data`.

    Most edits of a definition therefore leave the table as it was.
    """
    own = {name for column in typed for name in column.drop_null().to_pylist()}
    present = set(in_data.unique().to_pylist())
    candidates = sorted(own | names.listed(present)) if map_names else []
    known = {
        name: mapping
        for name, mapping in zip(candidates, map(names.map, candidates), strict=True)
        if mapping[1] != AS_WRITTEN and (name in own or present.issuperset(mapping[0]))
    }
    return _repeated(pa.table({"name": pa.array(known, pa.string())}), known.values())


def _repeated(rows: pa.Table, mappings: Iterable[Mapping]) -> pa.Table:
    positions: list[int] = []
    columns: dict[str, list[str]] = {"ingredient": [], "combination": [], "source": []}
    for position, (ingredients, source) in enumerate(mappings):
        combination = " + ".join(ingredients)
        for ingredient in ingredients:
            positions.append(position)
            columns["ingredient"].append(ingredient)
            columns["combination"].append(combination)
            columns["source"].append(source)
    rows = rows.take(pa.array(positions, pa.int64()))
    for name, values in columns.items():
        rows = rows.append_column(name, pa.array(values, pa.string()))
    return rows


def refuse_combinations(members: pa.Table, drugs: pa.Table) -> None:
    """A group is a set of ingredients, so Percocet would make acetaminophen an opioid."""
    members = members.filter((pc.field("side") == "drug") & (pc.field("level") == "group"))
    ingredients, groups = defaultdict(set), defaultdict(set)
    for row in drugs.filter(pc.is_in(drugs["name"], members["drug_name"])).to_pylist():
        ingredients[row["name"]].add(row["ingredient"])
    for row in members.to_pylist():
        groups[row["group_name"]].add(row["drug_name"])
    for group, names in sorted(groups.items()):
        listed = names.union(*(ingredients[n] for n in names if len(ingredients[n]) == 1))
        for name in sorted(names):
            if name not in ingredients[name] and not ingredients[name] <= listed:
                raise InputError(
                    f"definitions/groups: {name}, in {group}, is a combination of "
                    f"{' and '.join(sorted(ingredients[name]))}. A group holds ingredients, so "
                    "list those that belong in it."
                )
