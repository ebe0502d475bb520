"""A flat file of a million reports, to `signals`."""

from pathlib import Path

from benchmarks.harness import data_folder
from benchmarks.signals import time_signals
from pvmart.simulate.flat import write_flat
from pvmart.simulate.reports import World


def _write(folder: Path) -> None:
    world = World(n_drugs=5_000, n_events=20_000, seed=3)
    write_flat(folder / "reports/flat.csv", world, 1_000_000, seed=3, with_covariates=False)


def million_reports() -> Path:
    return data_folder("flat", _write)


def run() -> None:
    time_signals(million_reports(), floor="flat")
