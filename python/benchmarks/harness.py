"""Shared steps of the benchmarks: cached inputs, and whole-process times."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

PROJECT = Path(__file__).parents[2]
PVMART = Path(sys.executable).with_name("pvmart")
WORK = Path(os.environ.get("PVMART_BENCH_FOLDER") or PROJECT / ".bench")


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_gb: float
    # For dbt: the time after its start-up, and the time of each node.
    after_start: float = 0
    nodes: Mapping[str, float] = field(default_factory=dict)


def data_folder(name: str, write: Callable[[Path], None]) -> Path:
    """A data folder that `write` fills once. Delete it to have it written again."""
    folder = WORK / name
    if not (folder / "complete").exists():
        shutil.rmtree(folder, ignore_errors=True)
        write(folder)
        (folder / "complete").touch()
    return folder


def forget_builds(folder: Path) -> None:
    """Remove the warehouse and the landed files, so that the next build starts from raw files."""
    for path in folder.glob("pvmart.duckdb*"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def time_process(
    *command: str | Path, env: Mapping[str, str] | None = None, cwd: Path | str = PROJECT
) -> Timing:
    variables = os.environ | {"PYTHONPATH": str(PROJECT / "python"), **(env or {})}
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=cwd, env=variables, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            output.seek(0)
            sys.exit(output.read()[-4000:].decode(errors="replace"))
    return Timing(seconds, usage.ru_maxrss / (10**9 if sys.platform == "darwin" else 10**6))


def time_floor(name: str, folder: Path) -> Timing:
    return time_process(sys.executable, "-m", f"benchmarks.floors.{name}", folder)


def time_dbt(folder: Path, *arguments: str, env: Mapping[str, str] | None = None) -> Timing:
    """Time one dbt command. A data folder's first run parses the project in full."""
    target = folder / "pvmart.duckdb.target"
    timing = time_process(
        Path(sys.executable).with_name("dbt"),
        *arguments,
        f"--target-path={target}",
        f"--log-path={target}",
        env={"PVMART_DATA": str(folder), "PVMART_DATABASE": "", **(env or {})},
    )
    return timing if arguments[0] == "parse" else _with_nodes(timing, target)


def time_build(folder: Path, env: Mapping[str, str] | None = None) -> Timing:
    """Time `pvmart build`. The nodes are those of its last run of dbt."""
    variables = {"PVMART_DATA": str(folder), "PVMART_DATABASE": "", **(env or {})}
    timing = time_process(PVMART, "build", env=variables)
    return _with_nodes(timing, folder / "pvmart.duckdb.work/target")


def _with_nodes(timing: Timing, target: Path) -> Timing:
    results = json.loads((target / "run_results.json").read_text())
    nodes = {r["unique_id"].split(".")[2]: r["execution_time"] for r in results["results"]}
    return Timing(timing.seconds, timing.peak_gb, results["elapsed_time"], nodes)


def time_query(folder: Path, sql: str) -> float:
    """Time a query in a new read-only client."""
    start = time.perf_counter()
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as connection:
        connection.sql(sql).to_arrow_table()
    return time.perf_counter() - start


def show(label: str, seconds: float, floor: float | None = None, note: str = "") -> None:
    ratio = f"{seconds / floor:6.2f}x floor" if floor else ""
    print(f"{label:<58}{seconds:8.2f} s {ratio:>14}  {note}", flush=True)


def show_slowest(timing: Timing, n: int = 8) -> None:
    """Nodes run two at a time, so these add up to more than the whole."""
    for name, seconds in sorted(timing.nodes.items(), key=lambda node: -node[1])[:n]:
        show(f"    {name}", seconds)
