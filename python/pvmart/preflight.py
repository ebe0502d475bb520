"""A dbt-duckdb plugin that explains a wrong path before DuckDB fails on it with a long trace."""

import os
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        data, database = os.environ.get("PVMART_DATA"), os.environ.get("PVMART_DATABASE")
        if data and not Path(data).is_dir():
            raise DbtRuntimeError(f"PVMART_DATA names {data}, which is not a folder.")
        if database and not Path(database).parent.is_dir():
            raise DbtRuntimeError(f"PVMART_DATABASE names {database}, whose folder does not exist.")
