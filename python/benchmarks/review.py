"""What the review adds to a build of four quarters with 200 watched drugs, and one decision."""

import shutil
import tempfile
from pathlib import Path

import duckdb

from benchmarks.faers import four_quarters
from benchmarks.harness import PROJECT, PVMART, show, time_dbt, time_floor, time_process

_COMMONEST = "select drug from signals group by drug order by max(n_drug) desc, drug limit 200"
_DECISION = "select drug, event, 'known' as status, current_date as decided_on from signal_review"


def _save(folder: Path, query: str, name: str) -> None:
    (folder / name).parent.mkdir(exist_ok=True)
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as connection:
        connection.sql(query).write_csv(str(folder / name))


def run() -> None:
    floor = time_floor("faers", four_quarters()).seconds
    show("floor", floor)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(four_quarters() / "faers", folder / "faers")
        own = {path.stem for path in PROJECT.glob("models/*/review/*")}
        for watched in ("no watchlist", "200 watched drugs"):
            nodes = time_dbt(folder, "run", "--select", "+signal_review", "+signals").nodes
            show(f"the review models, {watched}", sum(nodes.get(name, 0) for name in own), floor)
            _save(folder, _COMMONEST, "definitions/watchlist.csv")

        variables = {"PVMART_DATA": scratch, "PVMART_DATABASE": ""}
        time_process(PVMART, "build", env=variables)
        _save(folder, f"{_DECISION} where priority = 1", "decisions/first.csv")
        show("pvmart build, after a decision", time_process(PVMART, "build", env=variables).seconds)
