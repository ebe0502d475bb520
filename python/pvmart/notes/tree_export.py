"""The decision tree as a table of nodes, as rules in words, and as SQL."""

import pyarrow as pa

from pvmart.notes.stored import LEAF, Classifier

NODES = pa.schema(
    [(name, pa.int32()) for name in ("node", "parent_node", "depth")]
    + [("branch", pa.string()), ("feature", pa.string()), ("is_leaf", pa.bool_())]
    + [("n_notes", pa.int32()), ("n_positive", pa.int32()), ("probability", pa.float64())]
    + [("rule", pa.string())]
)


def tree_nodes(cart: Classifier | None) -> pa.Table:
    if cart is None:
        return NODES.empty_table()
    [tree], rows = cart["trees"], []
    # A node's parent, its branch, and the conditions that lead to it. Parents come first.
    paths: dict[int, tuple[int | None, str | None, list[str]]] = {0: (None, None, [])}
    for node, position in enumerate(tree["feature"]):
        parent, branch, conditions = paths[node]
        feature = None if position == LEAF else cart["features"][position]
        for side, word in (("present", "has"), ("absent", "lacks")) if feature else ():
            paths[tree[side][node]] = node, side, [*conditions, f"{word} [{feature}]"]
        n_notes, probability = tree["n_notes"][node], tree["probability"][node]
        rows.append(
            (
                *(node, parent, len(conditions), branch, feature, feature is None),
                *(n_notes, round(n_notes * probability), probability),
                " and ".join(conditions) or "any note",
            )
        )
    return pa.Table.from_pylist([dict(zip(NODES.names, row, strict=True)) for row in rows], NODES)


def tree_sql(cart: Classifier) -> str:
    """Standard SQL over `screened_notes(note_id)` and `note_features(note_id, feature)`."""
    [tree] = cart["trees"]
    flags = "".join(
        f",\n        max(case when f.feature = {_quote(name)} then 1 else 0 end) as has_{position}"
        for position, name in enumerate(cart["features"])
    )
    paths: dict[int, list[str]] = {0: []}
    leaves = ""
    for node, position in enumerate(tree["feature"]):
        if position == LEAF:
            condition = " and ".join(paths[node]) or "1 = 1"
            leaves += f"        when {condition} then {tree['probability'][node]:.16e}\n"
        else:
            for value, side in enumerate(("absent", "present")):
                paths[tree[side][node]] = [*paths[node], f"has_{position} = {value}"]
    return (
        f"with flags as (\n    select\n        n.note_id{flags}\n"
        "    from screened_notes n\n    left join note_features f on n.note_id = f.note_id\n"
        "    group by n.note_id\n)\n"
        f"select\n    note_id,\n    case\n{leaves}    end as probability\nfrom flags"
    )


def _quote(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
