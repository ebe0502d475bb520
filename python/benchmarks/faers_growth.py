"""How the time to `signals` grows from 6 quarters to 62, and the cost of landing one more."""

from pathlib import Path

from benchmarks.faers import write_quarters
from benchmarks.full_faers import MEMORY_LIMIT, N_QUARTERS, all_quarters
from benchmarks.harness import data_folder, forget_builds, show, time_dbt

N_FEW = 6


def _few_quarters(folder: Path) -> None:
    (folder / "faers").mkdir(parents=True)
    for path in sorted(all_quarters().glob("faers/*.zip"))[-N_FEW:]:
        (folder / "faers" / path.name).hardlink_to(path)


def _build(label: str, folder: Path, selection: str) -> float:
    timing = time_dbt(folder, "run", "--threads=1", "--select", selection, env=MEMORY_LIMIT)
    show(label, timing.seconds, note=f"{timing.peak_gb:.1f} GB at the peak")
    return timing.seconds


def run() -> None:
    few, full = data_folder("faers_6", _few_quarters), all_quarters()
    for folder in (few, full):
        forget_builds(folder)
    small = _build(f"{N_FEW} quarters", few, "+signals")
    large = _build(f"{N_QUARTERS} quarters", full, "+signals")
    growth = large / small / (N_QUARTERS / N_FEW)
    print(f"Time per quarter at {N_QUARTERS} quarters is {growth:.2f}x that at {N_FEW}.")

    landed = {path: path.stat().st_mtime_ns for path in full.glob("*.work/landed/*/*")}
    try:
        write_quarters(full, 1, "2025Q1")
        _build("landing one more quarter", full, "stg_audit__files")
    finally:
        (full / "faers/faers_ascii_2025q1.zip").unlink()
    again = [p for p, time in landed.items() if p.stem != "empty" and p.stat().st_mtime_ns != time]
    print(f"Old files parsed again: {len(again)}.")
