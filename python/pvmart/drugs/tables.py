"""The tables of drug names that the core stores."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pvmart.drugs.names import AS_WRITTEN, DrugNames, Product
from pvmart.drugs.words import LOCAL_ROUTES, route_of, words_of
from pvmart.errors import InputError


def add_ingredients(spellings: pa.Table, names: DrugNames, map_own_names: bool) -> pa.Table:
    """Repeat each row of `core_spellings` for each of its ingredients.

    A row that is not from FAERS or VAERS stays as written unless `map_own_names`. An OMOP drug
    is named by its ingredient, so its route is read from `dispensed_as`.
    """
    rows = zip(*(spellings[c].to_pylist() for c in ("dataset", "name", "substances")), strict=True)
    products = (
        names.read(name, substances, is_vaccine=dataset == "vaers")
        if map_own_names or dataset in ("faers", "vaers")
        else Product((name,), AS_WRITTEN)
        for dataset, name, substances in rows
    )
    if "dispensed_as" in spellings.column_names:
        products = (
            product._replace(route=route_of(words_of(whole), product.ingredients))
            if whole
            else product
            for product, whole in zip(products, spellings["dispensed_as"].to_pylist(), strict=True)
        )
    table = _repeated(spellings.select(["dataset", "spelling_key", "name", "n_rows"]), products)
    is_local = pc.is_in(table["route"], pa.array(sorted(LOCAL_ROUTES)))
    return table.append_column("is_systemic", pc.invert(is_local))


def typed_drugs(
    typed: Iterable[pa.ChunkedArray], in_data: pa.ChunkedArray, names: DrugNames, map_names: bool
) -> pa.Table:
    """The ingredients of each typed name, and of the vocabularies' names for those `in_data`.

    Most edits of a definition therefore leave the table as it was.
    """
    own = {name for column in typed for name in column.drop_null().to_pylist()}
    present = set(in_data.unique().to_pylist())
    # A name such as `diclofenac [topical]` must never fall back to the whole drug.
    wanted = {name for name in own | names.listed(present) if not name.endswith("]")}
    candidates = sorted(wanted) if map_names else []
    known = {
        name: product
        for name in candidates
        if (product := names.read(name, only_sure=True)).source != AS_WRITTEN
        and (name in own or present.issuperset(product.ingredients))
    }
    table = _repeated(pa.table({"name": pa.array(known, pa.string())}), known.values())
    return table.select(["name", "ingredient", "combination", "source"])


def _repeated(rows: pa.Table, products: Iterable[Product]) -> pa.Table:
    # Many spellings are one product, so each distinct product is turned into columns once.
    numbers: dict[Product, int] = {}
    chosen = np.fromiter((numbers.setdefault(p, len(numbers)) for p in products), np.int64)
    lists = pa.array([product.ingredients for product in numbers], pa.list_(pa.string()))
    columns = {"combination": pc.binary_join(lists, " + ")} | {
        field: pa.array([getattr(product, field) for product in numbers], pa.string())
        for field in Product._fields[1:]
    }
    lists = lists.take(chosen)
    positions = pc.list_parent_indices(lists)
    rows = rows.take(positions).append_column("ingredient", lists.flatten())
    for name, values in columns.items():
        rows = rows.append_column(name, values.take(chosen[positions.to_numpy()]))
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
