"""Health records at ten times the size of the general-practice paper."""

from benchmarks.ehr import PAPER_PATIENTS, practice_folder, time_through_roc
from benchmarks.harness import show_slowest


def run() -> None:
    small = time_through_roc("the paper's size", practice_folder(PAPER_PATIENTS))
    large = time_through_roc("ten times the patients", practice_folder(10 * PAPER_PATIENTS))
    print(f"{large.after_start / small.after_start:.1f} times as long")
    show_slowest(large)
