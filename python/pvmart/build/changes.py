"""Compares the inputs and settings with those behind a warehouse. This needs no dbt."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import duckdb

from pvmart.landing import file_settings
from pvmart.landing.audit import describe_file
from pvmart.landing.run import Inputs
from pvmart.notes.saved import FOLDER
from pvmart.project import program_digest

SAVED_MODELS = "note_models"
# These decide how every input is read.
_READING_VARS = {"date_order", "work_folder"}
_FILE_FACTS = ("file", "input_table", "status", "checksum", "size_bytes")
_SAVED_MODELS_TABLE = "main_work.saved_note_models"


@dataclass(frozen=True)
class Changes:
    """Inputs go by the names of their tables, such as `faers_demo`."""

    present: set[str]
    # The files and saved note models that were found.
    files: frozenset[tuple] = field(default=frozenset(), kw_only=True)
    saved_models: frozenset[tuple] = field(default=frozenset(), kw_only=True)
    is_everything: bool = True
    inputs: set[str | None] = field(default_factory=set)
    settings: set[str] = field(default_factory=set)
    were_present: set[str] = field(default_factory=set)
    # As `schema.name`: those of pvmart's tables that the warehouse lacks.
    missing_tables: set[str] = field(default_factory=set)

    @property
    def input_bytes(self) -> int:
        return sum(size for _, table, _, _, size in self.files if table)

    @property
    def is_nothing(self) -> bool:
        lacks_a_result = any(name.startswith("main.") for name in self.missing_tables)
        return not (self.is_everything or self.inputs or self.settings or lacks_a_result)


def find_changes(
    warehouse: duckdb.DuckDBPyConnection | None, inputs: Inputs, settings: Mapping[str, Any]
) -> Changes:
    files = {tuple(describe_file(job)[fact] for fact in _FILE_FACTS) for job in inputs.jobs()}
    saved = _saved_models(inputs.data_folder)
    present = {row[1] for row in files if row[1]} | set(inputs.input_tables)
    present |= {SAVED_MODELS} if saved else set()
    everything = Changes(present, files=frozenset(files), saved_models=frozenset(saved))
    if warehouse is None:
        return everything
    names = "select table_schema || '.' || table_name from information_schema.tables"
    tables = {name for (name,) in warehouse.sql(names).fetchall()}
    if not {"main.build_info", "main_work.stg_audit__files"} <= tables:
        return everything
    info = dict(warehouse.sql("select name, value from build_info").fetchall())
    built_with = (info["status"], info.get("program"), info["is_synthetic"] == "true")
    if built_with != ("finished", program_digest(), inputs.is_synthetic):
        return everything

    changed = {n for n, value in settings.items() if json.loads(info[f"setting.{n}"]) != value}
    earlier = _landed(warehouse)
    # There is no telling whether a supplied table has changed, short of reading it.
    changed_inputs = {row[1] for row in files ^ earlier} | set(inputs.input_tables)
    is_recorded = _SAVED_MODELS_TABLE in tables
    were_saved = set(warehouse.table(_SAVED_MODELS_TABLE).fetchall() if is_recorded else ())
    return replace(
        everything,
        is_everything=bool(changed & _READING_VARS)
        or any(row[2] == file_settings.STATUS for row in files ^ earlier)
        or (not is_recorded and bool(saved)),
        inputs=changed_inputs | ({SAVED_MODELS} if saved != were_saved else set()),
        settings=changed,
        were_present={row[1] for row in earlier} | ({SAVED_MODELS} if were_saved else set()),
        missing_tables=set(json.loads(info["tables"])) - tables,
    )


def is_built_as_planned(warehouse: duckdb.DuckDBPyConnection, changes: Changes) -> bool:
    """False if a file was saved between the plan and the moment that the build read it."""
    return {row for row in _landed(warehouse) if row[2] != "table"} == changes.files


def record_saved_models(
    warehouse: duckdb.DuckDBPyConnection, changes: Changes, data_folder: str
) -> None:
    """Saved note models are an input that a build itself adds to, so they are listed after it."""
    in_use = {file for (file,) in warehouse.sql("select file from note_models").fetchall()}
    new = {row for row in _saved_models(data_folder) if f"{FOLDER}/{row[0]}" in in_use}
    warehouse.execute(f"create or replace table {_SAVED_MODELS_TABLE} (file text, checksum bigint)")
    for row in changes.saved_models | new:
        warehouse.execute(f"insert into {_SAVED_MODELS_TABLE} values (?, ?)", row)


def _landed(warehouse: duckdb.DuckDBPyConnection) -> set[tuple]:
    return set(warehouse.table("main_work.stg_audit__files").select(*_FILE_FACTS).fetchall())


def _saved_models(data_folder: str) -> set[tuple[str, int]]:
    paths = Path(data_folder, FOLDER).glob("*.json") if data_folder else ()
    return {(path.name, zlib.crc32(path.read_bytes())) for path in paths}
