"""Brings what a user saved in the warehouse during a build into that build's draft."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import duckdb

from pvmart.warehouse import connect

# Newest first, so that nothing is dropped before what depends on it.
_OBJECTS = """
    select kind, schema_name, name from (
        select 'table' as kind, database_name, schema_name, table_name as name, table_oid as oid,
            internal
        from duckdb_tables()
        union select 'view', database_name, schema_name, view_name, view_oid, internal
        from duckdb_views()
        union select 'sequence', database_name, schema_name, sequence_name, sequence_oid, false
        from duckdb_sequences()
        union select 'type', database_name, schema_name, type_name, type_oid, internal
        from duckdb_types()
        union select if(function_type = 'macro', 'macro', 'macro table'), database_name,
            schema_name, function_name, function_oid, internal
        from duckdb_functions()
    )
    where database_name = current_database() and not internal
    order by oid desc
"""


def carry_over(latest: Path, draft: Path, config: Mapping[str, Any]) -> None:
    """Make all in `draft` that is not pvmart's as it is in `latest`, a copy that this uses up."""
    with connect(draft, config=config) as connection:
        ours = _pvmart_names(connection)
        for kind, schema, name in connection.sql(_OBJECTS).fetchall():
            if not _is_ours(schema, name, ours):
                _drop(connection, kind, schema, name)
    with connect(latest, config=config) as connection:
        ours |= _pvmart_names(connection)
        for kind, schema, name in connection.sql(_OBJECTS).fetchall():
            if _is_ours(schema, name, ours):
                _drop(connection, kind, schema, name)
    with connect(draft, config=config) as connection:
        [(database,)] = connection.sql("select current_database()").fetchall()
        connection.execute(f"""attach '{str(latest).replace("'", "''")}' as pvmart_latest""")
        connection.execute(f"copy from database pvmart_latest to {_quoted(database)}")


def _pvmart_names(connection: duckdb.DuckDBPyConnection) -> set[str]:
    try:
        lists = connection.sql("select value from build_info where name in ('tables', 'macros')")
    except duckdb.CatalogException:
        return set()
    return {"main.build_info"}.union(*(json.loads(names) for (names,) in lists.fetchall()))


def _is_ours(schema: str, name: str, ours: set[str]) -> bool:
    is_bookkeeping = schema == "main_work" and name.startswith(("input_", "saved_note_models"))
    return is_bookkeeping or f"{schema}.{name}" in ours


def _drop(connection: duckdb.DuckDBPyConnection, kind: str, schema: str, name: str) -> None:
    connection.execute(f"drop {kind} if exists {_quoted(schema)}.{_quoted(name)} cascade")


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
