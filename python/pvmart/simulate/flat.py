"""Writes synthetic reports as a flat file."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from pvmart.simulate.reports import World
from pvmart.simulate.writing import spell, write_table


def write_flat(
    path: Path, world: World, n_reports: int, seed: int, with_covariates: bool = True
) -> None:
    rng = np.random.default_rng(seed)
    reports = world.draw(rng, n_reports, 2024, drugs_per_report=1.5, events_per_report=2.7)
    drugs = pa.table({"report": reports.drug_report, "drug": reports.drug})
    events = pa.table({"report": reports.event_report, "event": reports.event})
    rows = drugs.join(events, "report").sort_by(
        [(name, "ascending") for name in ("report", "drug", "event")]
    )
    report = rows["report"].to_numpy()
    columns = {
        "report_id": report + 1,
        "drug": spell([drug.ingredient.upper() for drug in world.drugs], rows["drug"].to_numpy()),
        "event": spell([event.capitalize() for event in world.events], rows["event"].to_numpy()),
    }
    if with_covariates:
        columns |= {
            "date": (np.datetime64("2020-01-01") + rng.integers(0, 1826, n_reports))[report],
            "age": pa.array(reports.age[report], from_pandas=True),
            "sex": reports.sex[report],
            "country": reports.country[report],
            "reporter": reports.reporter[report],
        }
    write_table(path, pa.table(columns))
