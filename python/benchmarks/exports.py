"""The rate and memory of reading E2B, and the accuracy and cost of screening for duplicates."""

import sys
from functools import partial
from pathlib import Path

import duckdb

from benchmarks.harness import data_folder, forget_builds, show, time_dbt, time_process
from pvmart.simulate.copies import draw_cases, send_again
from pvmart.simulate.exports import as_faers, as_json, as_r2, as_r3
from pvmart.simulate.reports import World

N_REPORTS = 100_000
_LAND = (
    "import sys; from pathlib import Path; from pvmart.landing.run import find_jobs, land; "
    "folder = Path(sys.argv[1]); land(find_jobs(folder), folder / 'pvmart.duckdb.work')"
)


def _write_export(name: str, folder: Path) -> None:
    world = World(n_drugs=5_000, n_events=20_000, seed=7)
    cases = draw_cases(world, N_REPORTS, seed=7)
    codes = {event: str(10_000_000 + number) for number, event in enumerate(world.events)}
    texts = {"r2.xml": as_r2(cases), "r3.xml": as_r3(cases, codes), "fda.json": as_json(cases)}
    (folder / "reports").mkdir(parents=True)
    with (folder / "reports" / name).open("w") as stream:
        stream.writelines(texts[name])


def _write_copies(folder: Path) -> None:
    cases = draw_cases(World(n_drugs=5_000, n_events=20_000, seed=7), N_REPORTS, seed=7)
    (folder / "faers").mkdir(parents=True)
    for name, text in as_faers([*cases, *send_again(cases, 0.02, seed=7).values()]).items():
        (folder / "faers" / name).write_text(text)


def read_exports() -> None:
    for name in ("r2.xml", "r3.xml", "fda.json"):
        folder = data_folder(f"export_{name}", partial(_write_export, name))
        forget_builds(folder)
        timing = time_process(sys.executable, "-c", _LAND, folder)
        show(
            name,
            timing.seconds,
            note=f"{N_REPORTS / timing.seconds:,.0f}/s, {timing.peak_gb:.2f} GB",
        )


def find_copies() -> None:
    folder = data_folder("copies", _write_copies)
    timing = time_dbt(folder, "run", "--select", "+possible_duplicates")
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as warehouse:
        gap = "abs(case_id::bigint - other_case_id::bigint)"
        sql = f"select count(*), count(*) filter ({gap} = 10000000) from possible_duplicates"
        [(n_found, n_true)] = warehouse.sql(sql).fetchall()
    note = f"{n_true} of {int(0.02 * N_REPORTS)} copies, in {n_found} pairs"
    show("core_case_matches", timing.nodes["core_case_matches"], note=note)


def run() -> None:
    read_exports()
    find_copies()
