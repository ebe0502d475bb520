"""A small input through every interface: the demo, where start-up is most of the time."""

import tempfile
from pathlib import Path

from benchmarks.harness import PVMART, show, time_process, time_query

QUERIES = (
    "from signals where drug = 'warfarin'",
    "from key_features_of(drug := 'warfarin')",
    "from pair_evidence('warfarin', 'bleeding')",
    "from chronograph where drug = 'warfarin' and event = 'bleeding'",
    "from review_queue",
)


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        demo = {"PVMART_DATA": "", "PVMART_DATABASE": str(folder / "pvmart.duckdb")}
        for label, arguments in [
            ("pvmart build, from nothing", ["build"]),
            ("dbt run, again", ["dbt", "run"]),
            ("pvmart top", ["top"]),
            ("pvmart report", ["report"]),
        ]:
            timing = time_process(PVMART, *arguments, env=demo, cwd=folder)
            show(label, timing.seconds, note=f"{timing.peak_gb:.1f} GB")
        for sql in QUERIES:
            show(f"SQL: {sql}"[:57], time_query(folder, sql))
