"""How many signals are real on simulated regimens, by IC and net of co-reported drugs."""

from functools import partial
from pathlib import Path

import duckdb
import pyarrow.parquet as pq

from benchmarks.harness import data_folder, forget_builds, time_dbt
from pvmart.simulate.regimens import simulate_regimens

N_REPORTS, SEEDS = 300_000, (101, 102, 103)
RULES = {"adjusted IC": "true", "net": "is_net_signal", "net, q <= 0.05": "q_value <= 0.05"}


def _write(folder: Path, tables: dict) -> None:
    (folder / "reports").mkdir(parents=True)
    for seed, (reports, _) in tables.items():
        pq.write_table(reports, folder / f"reports/seed_{seed}.parquet")


def run() -> None:
    simulated = {seed: simulate_regimens(N_REPORTS, seed) for seed in SEEDS}
    folder = data_folder("regimens", partial(_write, tables=simulated))
    forget_builds(folder)
    time_dbt(folder, "run", "--select", "+net_signals")
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as connection:
        for seed, (_, real) in simulated.items():
            for name, rule in RULES.items():
                query = f"select drug, event from net_signals where dataset = ? and {rule}"
                found = set(connection.execute(query, [f"seed_{seed}"]).fetchall())
                precision, recall = len(found & real) / len(found), len(found & real) / len(real)
                print(f"seed {seed}  {name:<16}precision {precision:.3f}  recall {recall:.3f}")
