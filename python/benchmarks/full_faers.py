"""A whole build of all of FAERS at its real size, under a memory limit. Takes 40 GB of disk."""

from pathlib import Path

from benchmarks.assessment import time_restricted
from benchmarks.drug_names import N_SPELLINGS
from benchmarks.faers import write_quarters
from benchmarks.harness import data_folder, show, time_floor
from benchmarks.pages import time_pages
from benchmarks.signals import time_whole_build

N_QUARTERS = 62
MEMORY_LIMIT = {"PVMART_MEMORY_LIMIT": "8GB"}


def all_quarters() -> Path:
    return data_folder(
        "faers_62_spelled", lambda folder: write_quarters(folder, N_QUARTERS, "2009Q3", N_SPELLINGS)
    )


def run() -> None:
    folder = all_quarters()
    floor = time_floor("faers", folder)
    show("floor", floor.seconds, note=f"{floor.peak_gb:.1f} GB")
    time_whole_build(folder, floor.seconds, MEMORY_LIMIT)
    time_restricted(folder)
    time_pages(folder)
