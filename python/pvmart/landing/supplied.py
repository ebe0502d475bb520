"""Checks tables that are already in the warehouse, which SQL reads in place."""

import json
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from pvmart.errors import InputError
from pvmart.landing.layout import Layout, find_header
from pvmart.landing.sources import SOURCES

_FILES_ONLY = ("faers", "vaers")


def describe_supplied(supplied: Mapping[str, Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Give a row of `landed_files` for each entry of the var `input_tables`."""
    layouts = {
        layout.name: layout
        for entry, source in SOURCES.items()
        for layout in source.layouts
        if entry not in _FILES_ONLY and not layout.reader
    }
    rows = []
    for name, table in supplied.items():
        if name not in layouts:
            nearest = ", ".join(get_close_matches(name, layouts, cutoff=0.3))
            raise InputError(f"The var input_tables has no input {name}. Nearest: {nearest}.")
        plan = _plan(layouts[name], table["name"], table["columns"])
        rows.append(
            {
                "file": table["name"],
                "input_table": name,
                "status": "table",
                "plan": json.dumps(plan),
            }
        )
    return rows


def _plan(layout: Layout, table_name: str, names: list[str]) -> dict[str, Any]:
    """Matches the table's columns to the layout's, for the `supplied_rows` macro."""
    if not names:
        raise InputError(f"The var input_tables names {table_name}, which does not exist.")
    positions = find_header(table_name, layout, [names])[1].positions
    sources = {name: names[position] for name, position in positions.items()}
    columns = [
        {
            "name": column.name,
            "source": sources.pop(column.name, None),
            "kind": column.kind,
            "choices": column.choices,
            "is_needed": column.need == "value",
            "is_strict": column.strict,
        }
        for column in layout.columns
    ]
    constants = {field.name: sources.pop(field.name, None) for field in layout.constants}
    return {"columns": columns, "constants": constants, "extras": sources, "key": layout.extras_key}
