"""Times the main job on a data folder."""

import statistics
from collections.abc import Mapping
from pathlib import Path

import duckdb

from benchmarks.harness import (
    Timing,
    forget_builds,
    show,
    show_slowest,
    time_build,
    time_dbt,
    time_floor,
    time_query,
)

# `signals` is a view that works out the closed-form ratios, so reading them all is part of the job.
_READ_EVERY_SCORE = "select max(columns(*)) from signals"


def time_signals(folder: Path, floor: str) -> float:
    """Gives the time of the floor."""
    floor_seconds = statistics.median(time_floor(floor, folder).seconds for _ in range(3))
    show("floor", floor_seconds)

    forget_builds(folder)
    time_dbt(folder, "parse")
    build = time_dbt(folder, "run", "--select", "+signals")
    reading = time_query(folder, _READ_EVERY_SCORE)
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as connection:
        [(n_pairs, n_reports)] = connection.sql(
            "select count(*), max(n_total) from signals"
        ).fetchall()
    size = f"{n_reports:,} reports, {n_pairs:,} pairs, {build.peak_gb:.1f} GB"
    show(
        "dbt run --select +signals, parsed, and read every score",
        build.seconds + reading,
        floor_seconds,
        size,
    )
    show("  without dbt's start", build.after_start + reading, floor_seconds)
    show_slowest(build, 14)
    show("SQL: every score", reading)
    show("SQL: one drug's signals", time_query(folder, "from signals where drug = 'warfarin'"))
    return floor_seconds


def time_whole_build(
    folder: Path, floor_seconds: float, env: Mapping[str, str] | None = None
) -> Timing:
    """`pvmart build` from nothing. A model's time counts whole, though another runs beside it."""
    forget_builds(folder)
    whole = time_build(folder, env)
    show("pvmart build, from nothing", whole.seconds, floor_seconds, f"{whole.peak_gb:.1f} GB")
    show_slowest(whole, 16)
    matching = whole.nodes["core_case_matches"]
    show("  duplicate matching", matching, note=f"adds {matching / (whole.seconds - matching):.2f}")
    net = whole.nodes["int_shared_signals"] + whole.nodes["int_net_scores"]
    show("  net signals", net, floor_seconds)
    return whole


def time_rebuilds(folder: Path, floor_seconds: float, watchlist: str) -> None:
    """`pvmart build` from nothing, with nothing changed, and after a line joins the watchlist."""
    path = folder / "definitions/watchlist.csv"
    path.parent.mkdir(exist_ok=True)
    try:
        path.write_text(watchlist)
        whole = time_whole_build(folder, floor_seconds)
        for label, line in (("nothing changed", ""), ("a watchlist edit", "Xarelto,bleeding\n")):
            path.write_text(watchlist + line)
            seconds = time_build(folder).seconds
            show(f"pvmart build, {label}", seconds, note=f"{seconds / whole.seconds:.2f} of it")
    finally:
        path.unlink()
