"""Times the main job on a data folder."""

from pathlib import Path

import duckdb

from benchmarks.harness import forget_builds, show, show_slowest, time_dbt, time_floor, time_query

# `signals` is a view that works out the closed-form ratios, so reading them all is part of the job.
_READ_EVERY_SCORE = "select max(columns(*)) from signals"


def time_signals(folder: Path, floor: str) -> None:
    floor_seconds = time_floor(floor, folder).seconds
    show("floor", floor_seconds)

    forget_builds(folder)
    build = time_dbt(folder, "run", "--select", "+signals")
    reading = time_query(folder, _READ_EVERY_SCORE)
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as connection:
        [(n_pairs, n_reports)] = connection.sql(
            "select count(*), max(n_total) from signals"
        ).fetchall()
    size = f"{n_reports:,} reports, {n_pairs:,} pairs, {build.peak_gb:.1f} GB"
    show(
        "dbt run --select +signals, and read every score",
        build.seconds + reading,
        floor_seconds,
        size,
    )
    show("  without dbt's start", build.after_start + reading, floor_seconds)
    show_slowest(build, 14)
    show("SQL: every score", reading)
    show("SQL: one drug's signals", time_query(folder, "from signals where drug = 'warfarin'"))
