"""Writes a synthetic VAERS year."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from pvmart.simulate import catalogue
from pvmart.simulate.reports import World
from pvmart.simulate.writing import delimited, format_dates, spell, write_zip

_OUTCOME_SHARES = {
    "DIED": 0.01,
    "L_THREAT": 0.01,
    "HOSPITAL": 0.06,
    "X_STAY": 0.002,
    "DISABLE": 0.01,
}


def write_vaers(folder: Path, year: int, n_reports: int, seed: int) -> None:
    rng = np.random.default_rng([seed, year])
    world = World(
        0, 0, seed, catalogue.VACCINES, catalogue.VACCINE_EVENTS, catalogue.VACCINE_EFFECTS
    )
    reports = world.draw(rng, n_reports, year, drugs_per_report=1.3)
    ids = year * 10**7 + np.arange(n_reports)
    received = np.datetime64(f"{year}-01-01") + rng.integers(0, 365, n_reports)
    onset = received - rng.integers(0, 30, n_reports)
    data = {
        "VAERS_ID": ids,
        "RECVDATE": format_dates(received, "%m/%d/%Y"),
        "AGE_YRS": pa.array(reports.age, from_pandas=True),
        "SEX": np.where(reports.sex == "", "U", reports.sex),
        "SYMPTOM_TEXT": np.full(n_reports, "A synthetic narrative,\nover two lines."),
        **{n: np.where(rng.random(n_reports) < p, "Y", "") for n, p in _OUTCOME_SHARES.items()},
        "VAX_DATE": format_dates(onset - reports.onset_days % 43, "%m/%d/%Y"),
        "ONSET_DATE": format_dates(onset, "%m/%d/%Y"),
    }
    vaccines = {
        "VAERS_ID": ids[reports.drug_report],
        "VAX_TYPE": spell([vaccine.brand for vaccine in world.drugs], reports.drug),
        "VAX_NAME": spell([vaccine.ingredient.upper() for vaccine in world.drugs], reports.drug),
    }

    # A row holds up to five of a report's symptoms.
    position = np.arange(len(reports.event)) - np.searchsorted(
        reports.event_report, reports.event_report
    )
    starts_row = position % 5 == 0
    grid = np.full((starts_row.sum(), 5), len(world.events))
    grid[np.cumsum(starts_row) - 1, position % 5] = reports.event
    terms = [*(event.capitalize() for event in world.events), ""]
    symptoms = {
        "VAERS_ID": ids[reports.event_report[starts_row]],
        **{f"SYMPTOM{n + 1}": spell(terms, grid[:, n].copy()) for n in range(5)},
    }
    tables = {"DATA": data, "VAX": vaccines, "SYMPTOMS": symptoms}
    members = {f"{year}VAERS{name}.csv": delimited(pa.table(t)) for name, t in tables.items()}
    write_zip(folder / f"{year}VAERSData.zip", members)
