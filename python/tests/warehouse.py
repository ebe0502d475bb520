"""Builds warehouses for tests, through dbt as a user would."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb

PROJECT = Path(__file__).parents[2]


@dataclass
class Warehouse:
    """A folder that holds a data folder, `data/`, and whatever dbt writes."""

    root: Path
    is_demo: bool = False

    @property
    def data(self):
        return self.root / "data"

    @property
    def path(self):
        return self.root / "demo.duckdb" if self.is_demo else self.data / "pvmart.duckdb"

    def write(self, files):
        """Add files to the data folder: text, bytes, or the path of a file or folder to copy."""
        for name, content in files.items():
            path = self.data / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Path):
                copy = shutil.copytree if content.is_dir() else shutil.copyfile
                copy(content, path)
            else:
                path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def dbt(self, *arguments, vars=None, env=None):
        """Run dbt, and give the finished process with all of its output in `stdout`."""
        settings = json.dumps(vars or {})
        # The data folder's path is relative, so one parse of the project serves many builds.
        variables = {"PVMART_DATA": "" if self.is_demo else "data", "PVMART_DATABASE": ""}
        variables |= env or {}
        key = hashlib.sha256(f"{settings}{variables}".encode()).hexdigest()[:16]
        shared = PROJECT / "target" / "test_parses" / key
        own = self.root / "target" / "partial_parse.msgpack"
        for path in (shared, own):
            path.parent.mkdir(parents=True, exist_ok=True)
        if shared.exists():
            shutil.copyfile(shared, own)
        process = subprocess.run(
            [
                *(Path(sys.executable).with_name("dbt"), *arguments, "--no-use-colors"),
                *("--project-dir", PROJECT, "--profiles-dir", PROJECT, "--vars", settings),
                *("--target-path", own.parent, "--log-path", self.root / "logs"),
            ],
            cwd=self.root,
            env=os.environ | variables | {"PYTHONPATH": str(PROJECT / "python")},
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        if own.exists():
            Path(shutil.copyfile(own, f"{shared}.{os.getpid()}")).replace(shared)
        return process

    def build(self, *select, command="run", vars=None):
        """Build the selected models, or all, and fail the test if dbt does."""
        process = self.dbt(command, *(("--select", *select) if select else ()), vars=vars)
        assert process.returncode == 0, process.stdout[-6000:]
        return self

    def rows(self, sql, *parameters):
        with duckdb.connect(self.path, read_only=True) as connection:
            return connection.execute(sql, parameters).fetchall()

    def one(self, sql, *parameters):
        """The query's only row, as a dict."""
        with duckdb.connect(self.path, read_only=True) as connection:
            [row] = connection.sql(sql, params=parameters).to_arrow_table().to_pylist()
        return row

    def frame(self, sql, *parameters):
        with duckdb.connect(self.path, read_only=True) as connection:
            return connection.execute(sql, parameters).df()
