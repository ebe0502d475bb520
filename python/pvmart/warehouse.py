"""Finds and opens the warehouse file."""

import os
from pathlib import Path
from typing import Any

import duckdb

from pvmart.errors import InputError

_UNFINISHED = {
    "failed": "The last build of {path} failed. Fix what it reported, and build again.",
    "partial": "Some tables in {path} are missing or out of date. Build again without --select.",
    "unfinished": "The last build of {path} did not finish. Build again.",
}


class Locked(InputError):
    """Another program has the file open in a way that rules this use out."""


def warehouse_path() -> Path:
    """The file that profiles.yml names under the current environment."""
    data, database = os.environ.get("PVMART_DATA"), os.environ.get("PVMART_DATABASE")
    if data and not Path(data).is_dir():
        raise InputError(f"PVMART_DATA names {data}, which is not a folder.")
    if database and not Path(database).parent.is_dir():
        raise InputError(f"PVMART_DATABASE names {database}, whose folder does not exist.")
    return Path(database or (f"{data}/pvmart.duckdb" if data else "demo.duckdb"))


def connect(path: Path, **options: Any) -> duckdb.DuckDBPyConnection:
    try:
        return duckdb.connect(path, **options)
    except duckdb.IOException as error:
        if "lock" in str(error).lower() or "another process" in str(error):
            raise Locked(f"{path} is open in another program; close it and try again.") from None
        raise InputError(f"{path} cannot be opened. {error}") from None


def open_finished(path: Path | str | None = None) -> duckdb.DuckDBPyConnection:
    """Open a warehouse read-only, and refuse it unless all its tables come from one whole build."""
    path = Path(path or warehouse_path())
    if not path.exists():
        raise InputError(f"There is no warehouse at {path}. Run `pvmart build` first.")
    if path.is_file() and not _is_duckdb(path):
        raise InputError(f"{path} is not a warehouse. Name the .duckdb file that a build wrote.")
    limit = os.environ.get("PVMART_MEMORY_LIMIT")
    connection = connect(path, read_only=True, config={"memory_limit": limit} if limit else {})
    try:
        [(status,)] = connection.sql(
            "select value from build_info where name = 'status'"
        ).fetchall()
    except duckdb.CatalogException:
        status = "unfinished"
    if status != "finished":
        connection.close()
        raise InputError(_UNFINISHED[status].format(path=path))
    return connection


def open_current(path: Path | str | None = None) -> duckdb.DuckDBPyConnection:
    """The same, and refuse one that lacks the macros that this version's pages call."""
    connection = open_finished(path)
    try:
        connection.execute("from feature_values() limit 0")
    except duckdb.CatalogException:
        connection.close()
        raise InputError(
            "An earlier version of pvmart built this warehouse. Run `pvmart build` first."
        ) from None
    return connection


def files_of(warehouse: Path) -> tuple[Path, Path]:
    """The file, and the place of its log."""
    return warehouse, Path(f"{warehouse}.wal")


def _is_duckdb(path: Path) -> bool:
    """DuckDB would open a CSV or Parquet file too, as a database of one view."""
    with path.open("rb") as stream:
        return stream.read(12).endswith(b"DUCK")
