"""The whole default build on four FAERS quarters, then each analyst's macro, then the report."""

import tempfile
from pathlib import Path
from statistics import median
from timeit import repeat

import duckdb

from benchmarks.faers import four_quarters
from benchmarks.harness import (
    PROJECT,
    PVMART,
    forget_builds,
    show,
    show_slowest,
    time_dbt,
    time_floor,
    time_process,
    time_query,
)

MACROS = (
    *("trend", "subgroups", "active_comparator", "interactions"),
    *("co_reported_drugs", "profile", "cases", "evidence"),
    *("sensitivity", "characteristics", "flow"),
)
# An ordinary pair, the commonest drug and event, and two large groups.
PAIRS = (("apixaban", "melaena"), ("aspirin", "drug ineffective"), ("anticoagulants", "bleeding"))
RESTRICTIONS = "features := ['reporter=physician'], without_features := ['drug=aspirin']"


def time_restricted(folder: Path) -> None:
    for label, asked in [("one pair", ", event := 'melaena'"), ("all of a drug's events", "")]:
        query = f"from disproportionality(drug := 'apixaban'{asked}, {RESTRICTIONS})"
        show(f"SQL: disproportionality, restricted, {label}", time_query(folder, query))


def time_open_client(folder: Path) -> None:
    """Each macro in a client that is already open: the median of three calls."""
    drug, event = "drug := 'apixaban'", "event := 'melaena'"
    calls = [
        *(f"disproportionality({asked}" for asked in (f"{drug}, {event}", drug, event)),
        *(f"pair_{macro}('apixaban', 'melaena'" for macro in MACROS),
        *(f"{macro}({drug}, {event}" for macro in ("select_reports", "key_features_of")),
    ]
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as client:
        client.execute("set enable_progress_bar = false")

        def seconds(call: str) -> float:
            return median(
                repeat(lambda: client.sql(f"from {call})").to_arrow_table(), number=1, repeat=3)
            )

        for call in calls:
            show(
                call + ")",
                seconds(call),
                note=f"restricted: {seconds(f'{call}, {RESTRICTIONS}'):.2f} s",
            )


def run() -> None:
    folder = four_quarters()
    floor = time_floor("faers", folder).seconds
    show("floor", floor)

    forget_builds(folder)
    build = time_dbt(folder, "build")
    show("dbt build, with tests", build.seconds, floor, f"{build.peak_gb:.1f} GB")
    show("  without dbt's start", build.after_start, floor)
    show_slowest(build, 16)
    own = {path.stem for path in PROJECT.glob("models/*/assessment/*")}
    show("  the assessment models, summed", sum(build.nodes.get(name, 0) for name in own))

    for macro in MACROS:
        seconds = [time_query(folder, f"from pair_{macro}{pair}") for pair in PAIRS]
        each = ", ".join(f"{second:.2f}" for second in seconds)
        show(f"SQL: pair_{macro}, the slowest of three pairs", max(seconds), note=each)

    time_restricted(folder)
    time_open_client(folder)

    with tempfile.TemporaryDirectory() as output:
        report = time_process(PVMART, "report", folder / "pvmart.duckdb", "--output", output)
    show("pvmart report", report.seconds)
