"""The whole default build on four FAERS quarters, then each analyst's macro, then the report."""

import tempfile
from pathlib import Path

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


def time_restricted(folder: Path) -> None:
    restrictions = "features := ['reporter=physician'], without_features := ['drug=aspirin']"
    for label, asked in [("one pair", ", event := 'melaena'"), ("all of a drug's events", "")]:
        query = f"from disproportionality(drug := 'apixaban'{asked}, {restrictions})"
        show(f"SQL: disproportionality, restricted, {label}", time_query(folder, query))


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

    with tempfile.TemporaryDirectory() as output:
        report = time_process(PVMART, "report", folder / "pvmart.duckdb", "--output", output)
    show("pvmart report", report.seconds)
