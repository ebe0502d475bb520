"""vigiPoint at the paper's size: 8M reports, 2,000 features and a subset of 150,000."""

import time
from pathlib import Path

import duckdb
import numpy as np
from scipy.sparse import csr_array

from benchmarks.harness import data_folder, show, show_slowest, time_dbt, time_query
from pvmart.simulate.key_features import planted_reports
from pvmart.simulate.writing import write_table

N_REPORTS, N_SUBSET = 8_000_000, 150_000
# The clock starts once the features are built, so a part is built in earnest and then repeated.
N_COPIES = 16


def _write(folder: Path) -> None:
    n_drawn = N_REPORTS // N_COPIES
    reports = planted_reports(n_drawn, N_SUBSET // N_COPIES, n_drugs=400, n_events=1_500, seed=5)
    write_table(folder / "reports/paper.csv", reports)
    time_dbt(folder, "run", "--select", "+report_features", "+int_study_clauses")
    with duckdb.connect(folder / "pvmart.duckdb") as connection:
        for copy in range(1, N_COPIES):
            shifted = f"report_number + {copy * n_drawn} as report_number"
            renamed = f"report_id || '-{copy}' as report_id, xor(report_key, {copy}) as report_key"
            for table, changes in [
                ("int_report_features", shifted),
                ("int_numbered_reports", f"{shifted}, {renamed}"),
            ]:
                connection.execute(
                    f"insert into main_work.{table} select * replace ({changes}) "
                    f"from main_work.{table} where report_number <= {n_drawn}"
                )
    time_dbt(folder, "run", "--select", "int_features")


def _time_plain_permutation(folder: Path) -> float:
    """Shuffle every report's membership, and recount both groups from a matrix in memory."""
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as connection:
        pairs = connection.table("main_work.int_report_features").fetchnumpy()
    reports, features = pairs["report_number"] - 1, pairs["feature_id"]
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
