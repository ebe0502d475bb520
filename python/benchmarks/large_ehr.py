"""Health records at ten times the size of the general-practice paper."""

from benchmarks.ehr import PAPER_PATIENTS, practice_folder, time_through_roc, time_with_studies
from benchmarks.harness import show_slowest

# DuckDB takes what memory it may. This leaves room for Python on a machine of 8 GB.
_LIMIT = {"PVMART_MEMORY_LIMIT": "6GB"}


def run() -> None:
    folder = practice_folder(10 * PAPER_PATIENTS)
    for time_build in (time_through_roc, time_with_studies):
        show_slowest(time_build("ten times the patients", folder, _LIMIT))
