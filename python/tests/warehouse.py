"""Builds warehouses for tests, through dbt as a user would."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb
from filelock import FileLock

PROJECT = Path(__file__).parents[2]
DBT = Path(sys.executable).with_name("dbt")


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

    def start(self, *arguments, vars=None, env=None, profiles=PROJECT, **options):
        """Start dbt, and give the running process, with all of its output in `stdout`."""
        settings = vars if isinstance(vars, str) else json.dumps(vars or {})
        # The data folder's path is relative, so one parse of the project serves many builds.
        variables = {"PVMART_DATA": "" if self.is_demo else "data", "PVMART_DATABASE": ""}
        variables |= env or {}
        key = hashlib.sha256(f"{settings}{variables}".encode()).hexdigest()[:16]
        self._shared_parse = PROJECT / "target" / "test_parses" / key
        for path in (self._shared_parse, self._own_parse):
            path.parent.mkdir(parents=True, exist_ok=True)
        if self._shared_parse.exists():
            shutil.copyfile(self._shared_parse, self._own_parse)
        return subprocess.Popen(
            [
                *(DBT, *arguments, "--no-use-colors"),
                *("--project-dir", PROJECT, "--profiles-dir", profiles, "--vars", settings),
                *("--target-path", self._own_parse.parent, "--log-path", self.root / "logs"),
            ],
            cwd=self.root,
            env=os.environ | {"PYTHONPATH": str(PROJECT / "python")} | variables,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            **options,
        )

    def dbt(self, *arguments, **options):
        """Run dbt to its end."""
        process = self.start(*arguments, **options)
        output = process.communicate()[0]
        if process.returncode == 0 and self._own_parse.exists():
            copy = shutil.copyfile(self._own_parse, f"{self._shared_parse}.{os.getpid()}")
            Path(copy).replace(self._shared_parse)
        return subprocess.CompletedProcess(process.args, process.returncode, output)

    @property
    def _own_parse(self):
        return self.root / "target" / "partial_parse.msgpack"

    def build(self, *select, command="run", vars=None):
        """Build the selected models, or all, and fail the test if dbt does."""
        process = self.dbt(command, *(("--select", *select) if select else ()), vars=vars)
        assert process.returncode == 0, process.stdout[-6000:]
        return self

    def start_pvmart(self, *arguments, **options):
        """Start the `pvmart` command on this warehouse."""
        variables = {"PVMART_DATA": "" if self.is_demo else "data", "PVMART_DATABASE": ""}
        return subprocess.Popen(
            [DBT.with_name("pvmart"), *arguments],
            cwd=self.root,
            env=os.environ | {"PYTHONPATH": str(PROJECT / "python")} | variables,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            **options,
        )

    def pvmart(self, *arguments, succeeds=True, **options):
        """Run the `pvmart` command to its end, and give its output."""
        process = self.start_pvmart(*arguments, **options)
        output = process.communicate()[0]
        assert (process.returncode == 0) == succeeds, output[-6000:]
        return output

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


def built_once(tmp_path_factory, name, files, *select, command="build"):
    """A warehouse after one `dbt build` that all test processes share. Treat it as read-only."""
    base = tmp_path_factory.getbasetemp()
    root = (base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base) / name
    warehouse = Warehouse(root, is_demo=not files)
    with FileLock(f"{root}.lock"):
        if not (root / "built").exists():
            warehouse.write(files).build(*select, command=command)
            (root / "built").touch()
    return warehouse


def result_tables(path):
    """Every result table of a warehouse file, with its rows in a fixed order."""
    with duckdb.connect(path, read_only=True) as connection:
        names = connection.sql(
            "select table_name from information_schema.tables where table_schema = 'main'"
        )
        return {
            name: connection.sql(f"from {name} order by all").to_arrow_table()
            for (name,) in sorted(names.fetchall())
        }


def lines(*rows):
    return "".join(f"{row}\n" for row in rows)


def code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
