"""A synthetic practice in which two drugs go to different patients, with known rate ratios."""

from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.special import expit

from pvmart.simulate.records import Records
from pvmart.simulate.writing import write_table

DRUG, COMPARATOR = "synthetic drug a", "synthetic drug b"
# Each outcome's true rate ratio, for the drug against the comparator.
TRUE_RATIOS = {f"outcome {number}": 2 if number < 20 else 1 for number in range(100)}
_N_ILLNESSES = 15
_DAILY_RATE = 1.5e-4
_FIRST_START = np.datetime64("2016-01-01")


def write_confounded_practice(folder: Path, n_patients: int, seed: int) -> None:
    """The drug's users are older and more ill, and more of the comparator's leave early.

    A third of the comparator's users were on it when they joined, and are at low risk. Some of the
    drug's users have an old diagnosis that is coded again after the start.
    """
    rng = np.random.default_rng(seed)
    age = rng.integers(35, 90, n_patients)
    is_female = rng.random(n_patients) < 0.5
    illnesses = rng.random((n_patients, _N_ILLNESSES)) < rng.uniform(0.03, 0.25, _N_ILLNESSES)
    traits = np.column_stack([(age - 62) / 16, is_female, illnesses])
    traits -= traits.mean(axis=0)
    is_target = rng.random(n_patients) < expit(traits @ rng.uniform(0.4, 1, traits.shape[1]))
    is_prevalent = ~is_target & (rng.random(n_patients) < 1 / 3)
    start = _FIRST_START + rng.integers(0, 1460, n_patients)
    days_followed = rng.geometric(np.where(is_target, 1 / 600, 1 / 70))

    rows, columns = np.nonzero(illnesses & ~is_prevalent[:, None])
    records = [
        (rows, -rng.integers(1, 365, len(rows)), np.char.add("illness ", columns.astype(str)))
    ]
    for outcome, ratio in TRUE_RATIOS.items():
        rates = _DAILY_RATE * np.exp(traits @ rng.uniform(0, 0.7, traits.shape[1]))
        rates *= np.where(is_target, ratio, 1) * np.where(is_prevalent, 0.2, 1)
        days = rng.geometric(-np.expm1(-rates))
        old = np.flatnonzero(is_target & (rng.random(n_patients) < 0.01))
        days[old] = rng.integers(1, 60, len(old))
        seen = np.flatnonzero(days <= days_followed)
        for who, when in [(seen, days[seen]), (old, -rng.integers(1, 365, len(old)))]:
            records.append((who, when, np.full(len(who), outcome)))
    patient, day, code = map(np.concatenate, zip(*records, strict=True))

    ids = np.char.add("S", np.arange(n_patients).astype(str))
    patients = {
        "patient_id": ids,
        "birth_year": start.astype("datetime64[Y]").astype(int) + 1970 - age,
        "sex": np.where(is_female, "F", "M"),
        "start_date": start - np.where(is_prevalent, 0, rng.integers(365, 2000, n_patients)),
        "end_date": start + days_followed,
    }
    drugs = {"patient_id": ids, "date": start, "drug": np.where(is_target, DRUG, COMPARATOR)}
    events = {
        "patient_id": ids[patient],
        "date": start[patient] + day,
        "code": code,
        "code_system": np.full(len(code), "synthetic"),
        "cause": code,
    }
    Records(pa.table(patients), pa.table(drugs), pa.table(events)).write(folder / "ehr")
    write_drug_classes(folder / "definitions", [DRUG, COMPARATOR], size=2)


def write_drug_classes(folder: Path, drugs: list[str], size: int) -> None:
    """Put each run of `size` drugs in a group, so that the cohort study compares them."""
    rows = [
        {"group": f"synthetic class {place // size}", "kind": "drug", "member": drug}
        for place, drug in enumerate(drugs)
    ]
    write_table(folder / "groups.csv", pa.Table.from_pylist(rows))
