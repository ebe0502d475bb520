"""All of FAERS at its real size, under a memory limit. Takes 20 minutes and 20 GB of disk."""

from pathlib import Path

from benchmarks.assessment import time_restricted
from benchmarks.drug_names import N_SPELLINGS
from benchmarks.faers import write_quarters
from benchmarks.harness import Timing, data_folder, forget_builds, show, show_slowest, time_dbt

N_QUARTERS, N_FEW = 62, 6


def all_quarters() -> Path:
    return data_folder(
        "faers_62_spelled", lambda folder: write_quarters(folder, N_QUARTERS, "2009Q3", N_SPELLINGS)
    )


def _few_quarters(folder: Path) -> None:
    (folder / "faers").mkdir(parents=True)
    for path in sorted(all_quarters().glob("faers/*.zip"))[-N_FEW:]:
        (folder / "faers" / path.name).hardlink_to(path)


def _build(label: str, folder: Path, *select: str) -> Timing:
    timing = time_dbt(folder, "run", "--select", *select, env={"PVMART_MEMORY_LIMIT": "8GB"})
    show(label, timing.seconds, note=f"{timing.peak_gb:.1f} GB at the peak")
    return timing


def run() -> None:
    few, full = data_folder("faers_6", _few_quarters), all_quarters()
    for folder in (few, full):
        forget_builds(folder)
    small = _build(f"{N_FEW} quarters", few, "+signals")
    large = _build(f"{N_QUARTERS} quarters", full, "+signals")
    show_slowest(large, 12)
    growth = large.seconds / small.seconds / (N_QUARTERS / N_FEW)
    print(f"Time per quarter at {N_QUARTERS} quarters is {growth:.2f}x that at {N_FEW}.")

    _build(
        "net signals and features", full, "+net_signals", "+int_watched_pairs", "+report_features"
    )
    time_restricted(full)

    landed = {path: path.stat().st_mtime_ns for path in full.glob("*.work/landed/*/*")}
    try:
        write_quarters(full, 1, "2025Q1")
        _build("landing one more quarter", full, "stg_audit__files")
    finally:
        (full / "faers/faers_ascii_2025q1.zip").unlink()
    again = [p for p, time in landed.items() if p.stem != "empty" and p.stat().st_mtime_ns != time]
    print(f"Old files parsed again: {len(again)}.")
