"""vigiPoint at the paper's size: 8M reports, 2,000 features and a subset of 150,000."""

import time
from pathlib import Path

import duckdb
import numpy as np
from scipy.sparse import csr_array

from benchmarks.harness import data_folder, show, show_slowest, time_dbt, time_query
from pvmart.simulate.key_features import planted_reports
from pvmart.simulate.writing import write_table
from pvmart.stats.gamma import distinct

N_REPORTS, N_SUBSET = 8_000_000, 150_000
# The clock starts once the features are built, so a part is built in earnest and then repeated.
N_COPIES = 16


def _write(folder: Path) -> None:
    n_drawn = N_REPORTS // N_COPIES
    reports = planted_reports(n_drawn, N_SUBSET // N_COPIES, n_drugs=400, n_events=1_500, seed=5)
    write_table(folder / "reports/paper.csv", reports)
    time_dbt(folder, "run", "--select", "+report_features", "+int_study_clauses")
    with duckdb.connect(folder / "pvmart.duckdb") as connection:
        for table, changes in [
            ("int_report_features", "xor(report_key, copy) as report_key"),
            (
                "core_cases",
                "xor(report_key, copy) as report_key, copy || '-' || report_id as report_id",
            ),
        ]:
            connection.execute(f"alter table main_work.{table} rename to drawn")
            connection.execute(f"create table main_work.{table} as from main_work.drawn limit 0")
            # In the order of the new ids, which is the order that permutations take.
            for copy in sorted(range(N_COPIES), key=lambda number: f"{number}-"):
                replaced = changes.replace("copy", str(copy))
                connection.execute(
                    f"insert into main_work.{table} "
                    f"select * replace ({replaced}) from main_work.drawn"
                )
            connection.execute("drop table main_work.drawn")
        connection.execute(
            "update main_work.int_features "
            "set n_reports = n_reports * $1, n_dataset = n_dataset * $1",
            [N_COPIES],
        )


def _time_plain_permutation(folder: Path) -> float:
    """Shuffle every report's membership, and recount both groups from a matrix in memory."""
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as connection:
        pairs = connection.table("main_work.int_report_features").fetchnumpy()
    reports, features = (distinct(pairs[key])[1] for key in ("report_key", "feature_key"))
    by_feature = csr_array((np.ones(len(reports), dtype=np.int32), (reports, features))).T
    in_subset = (np.arange(N_REPORTS) < N_SUBSET).astype(np.int32)
    rng, seconds = np.random.default_rng(1), []
    for _ in range(3):
        start = time.perf_counter()
        rng.shuffle(in_subset)
        by_feature @ np.column_stack([in_subset, 1 - in_subset])
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def run() -> None:
    folder = data_folder("vigipoint", _write)
    timing = time_dbt(folder, "run", "--select", "int_study_clauses+")
    note = f"{timing.peak_gb:.1f} GB"
    show("study, 5 nested, 100 permutations each, with dbt's start", timing.seconds, note=note)
    show_slowest(timing)

    plain = _time_plain_permutation(folder)
    each = timing.nodes["int_chance_features"] / 600
    print(
        f"a permutation, with reading and scoring: {1000 * each:.1f} ms, "
        f"{each / plain:.3f} of shuffling and recounting every report ({1000 * plain:.0f} ms)"
    )
    for arguments in [
        "drug := 'drug 0'",
        "drug := 'drug 200'",
        "drug := 'drug 3', event := 'medication error'",
        "drug := 'drug 3', versus_drug := 'drug 4'",
    ]:
        show(arguments, time_query(folder, f"from key_features_of({arguments})"))
