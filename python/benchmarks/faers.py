"""Four full-width FAERS quarters, from zips to `signals`."""

from pathlib import Path

from benchmarks.harness import data_folder
from benchmarks.signals import time_rebuilds, time_signals
from pvmart.simulate.faers import write_faers
from pvmart.simulate.reports import World

REPORTS_PER_QUARTER = 400_000
_WATCHLIST = "drug,event\nwarfarin,bleeding\nsimvastatin,rhabdomyolysis\nEliquis,\n"


def write_quarters(folder: Path, n_quarters: int, first_quarter: str, n_spellings: int = 0) -> None:
    world = World(n_drugs=5_000, n_events=20_000, seed=2)
    write_faers(
        folder / "faers", world, first_quarter, n_quarters, REPORTS_PER_QUARTER, 2, n_spellings
    )


def four_quarters() -> Path:
    return data_folder("faers_4", lambda folder: write_quarters(folder, 4, "2024Q1"))


def run() -> None:
    floor_seconds = time_signals(four_quarters(), floor="faers")
    time_rebuilds(four_quarters(), floor_seconds, _WATCHLIST)
