"""A dbt-duckdb plugin that explains a wrong path or a lock, where dbt would print a long trace."""

import gc
import os
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError

from pvmart.errors import InputError
from pvmart.project import keep_private
from pvmart.warehouse import connect, warehouse_path


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        # The parsed project lives to the end. Scanning it for garbage again and again would cost
        # a tenth of a small build.
        gc.freeze()
        gc.set_threshold(50_000)

    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        # Set here because DuckDB has no value that stands for its default.
        if limit := os.environ.get("PVMART_MEMORY_LIMIT"):
            config["memory_limit"] = limit
        # The warehouse, its log and its spill files all hold patient data.
        os.umask(0o077)
        try:
            warehouse_path()
            connect(Path(creds.path), config=config).close()
            if Path(creds.path).exists():
                keep_private(Path(creds.path))
        except InputError as error:
            raise DbtRuntimeError(str(error)) from None
