"""Keeps a large build within DuckDB's memory limit."""

import os

import duckdb

from pvmart.errors import InputError


def thread_arguments(input_bytes: int) -> tuple[str, ...]:
    """dbt's arguments for one model at a time, if the inputs are larger than the limit.

    DuckDB spills one query to disk, but two that both must spill can starve each other.
    """
    return ("--threads", "1") if input_bytes > _limit_bytes() else ()


def _limit_bytes() -> int:
    given = os.environ.get("PVMART_MEMORY_LIMIT")
    try:
        with duckdb.connect(config={"memory_limit": given} if given else {}) as connection:
            query = "select parse_formatted_bytes(current_setting('memory_limit'))"
            [(limit,)] = connection.sql(query).fetchall()
    except duckdb.Error:
        raise InputError(f"PVMART_MEMORY_LIMIT is {given}, and not a size such as 8GB.") from None
    return limit
