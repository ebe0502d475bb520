"""Whether the cohort study recovers known rate ratios from confounded practices."""

from functools import partial
from pathlib import Path

import duckdb
import numpy as np

from benchmarks.harness import data_folder, forget_builds, time_dbt
from pvmart.simulate.confounding import DRUG, TRUE_RATIOS, write_confounded_practice


def accuracy(folder: Path, ratio: str) -> dict[str, float]:
    """For the column `ratio`: its intervals' coverage, and its mean for each true value."""
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as connection:
        rows = connection.execute(
            f"select event, {ratio}, {ratio}_lower, {ratio}_upper from active_comparator_risks "
            "where dataset = 'ehr_60d' and drug = ? and event like 'outcome %'",
            [DRUG],
        ).fetchall()
    truth, estimate, lower, upper = np.array([(TRUE_RATIOS[e], *rest) for e, *rest in rows]).T
    return {
        "coverage": np.mean((lower <= truth) & (truth <= upper)),
        "no effect": np.exp(np.log(estimate[truth == 1]).mean()),
        "doubling": np.exp(np.log(estimate[truth == 2]).mean()),
        "false alarms": np.mean(lower[truth == 1] > 1),
    }


def run() -> None:
    for seed in (101, 102, 103):
        write = partial(write_confounded_practice, n_patients=20_000, seed=seed)
        folder = data_folder(f"cohort_{seed}", write)
        forget_builds(folder)
        time_dbt(folder, "run", "--select", "+active_comparator_risks")
        for ratio in ("crude_risk_ratio", "risk_ratio"):
            figures = (f"{name} {value:.2f}" for name, value in accuracy(folder, ratio).items())
            print(f"seed {seed}  {ratio:<18}", *figures, sep="   ", flush=True)
