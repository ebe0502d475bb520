"""Draws the health records of a synthetic general practice."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pvmart.simulate.practice import Medicine, Practice
from pvmart.simulate.writing import spell, write_table

CAUSES = ("background", "indication", "comorbidity", "side effect")
_FIRST_DAY = np.datetime64("2013-01-01")
_N_DAYS = 12 * 365
_REPEAT_DAYS = 28


@dataclass(frozen=True)
class Habits:
    """How much is recorded, and how strongly prescribing is confounded."""

    background_events: float = 12
    # The mean number of repeats of a long-term drug.
    repeats: float = 3
    # Records for each start of a drug.
    indications: float = 1.5
    comorbidities: float = 1.5
    # An indication is recorded on the day of the start, or else evenly over these days around it.
    same_day_share: float = 0.3
    indication_days: tuple[int, int] = (-42, 42)


@dataclass(frozen=True)
class Records:
    """The plain tables of `ehr/`. Each event also has its true `cause`, which is never written.

    patients: patient_id, birth_year, sex, start_date, end_date
    prescriptions: patient_id, date, drug, days_supply
    events: patient_id, date, code, code_system, description, cause
    """

    patients: pa.Table
    prescriptions: pa.Table
    events: pa.Table

    def write(self, folder: Path) -> None:
        write_table(folder / "patients.csv", self.patients)
        write_table(folder / "prescriptions.csv", self.prescriptions)
        write_table(folder / "events.csv", self.events.drop_columns("cause"))


def draw_records(
    practice: Practice, n_patients: int, seed: int, habits: Habits | None = None
) -> Records:
    draw = _Draw(n_patients, habits or Habits(), np.random.default_rng(seed))
    draw.add_background(practice.frequencies)
    for number, medicine in enumerate(practice.medicines):
        draw.add_medicine(number, medicine)

    ids = pc.binary_join_element_wise(
        "P", pa.array(np.arange(1, n_patients + 1)).cast("string"), ""
    )
    patients = {
        "patient_id": ids,
        "birth_year": 2019 - draw.age,
        "sex": draw.sex,
        "start_date": _FIRST_DAY + draw.joined,
        "end_date": _FIRST_DAY + draw.left,
    }
    patient, day, drug, supply = draw.while_registered(draw.prescriptions)
    prescriptions = {
        "patient_id": ids.take(patient),
        "date": _FIRST_DAY + day,
        "drug": spell([medicine.name for medicine in practice.medicines], drug),
        "days_supply": supply,
    }
    patient, day, event, cause = draw.while_registered(draw.events)
    events = {
        "patient_id": ids.take(patient),
        "date": _FIRST_DAY + day,
        "code": spell(practice.codes, event),
        "code_system": pa.repeat("read", len(event)),
        "description": spell(practice.terms, event),
        "cause": spell(CAUSES, cause),
    }
    return Records(pa.table(patients), pa.table(prescriptions), pa.table(events))


class _Draw:
    """Gathers rows of patient, day and two more numbers. Days count from the first day."""

    def __init__(self, n_patients: int, habits: Habits, rng: np.random.Generator) -> None:
        self.habits, self.rng = habits, rng
        # In the middle of the period. Those who see a doctor are older than the population.
        self.age = rng.triangular(7, 72, 92, n_patients).astype(int)
        self.sex = rng.choice(["F", "M"], n_patients)
        self.joined = np.maximum(rng.integers(-_N_DAYS, _N_DAYS - 730, n_patients), 0)
        self.left = np.minimum(self.joined + rng.integers(365, 3 * _N_DAYS, n_patients), _N_DAYS)
        self.prescriptions: list[np.ndarray] = []
        self.events: list[np.ndarray] = []

    def add_background(self, frequencies: np.ndarray) -> None:
        frailty = self.rng.gamma(3, 1 / 3, len(self.age))
        weights = frailty * (self.left - self.joined) * (self.age + 40)
        counts = self.rng.poisson(self.habits.background_events * weights / weights.mean())
        patients = np.repeat(np.arange(len(counts)), counts)
        events = self.rng.choice(len(frequencies), len(patients), p=frequencies)
        self._record(patients, self._any_day(patients), events, "background")

    def add_medicine(self, number: int, medicine: Medicine) -> None:
        rng, habits = self.rng, self.habits
        ages = np.arange(self.age.max() + 1)
        affinity = np.exp(-0.5 * ((ages - medicine.typical_age) / 16) ** 2)[self.age]
        affinity *= self.sex == medicine.only_sex if medicine.only_sex else 1
        users = np.flatnonzero(
            rng.random(len(affinity)) < medicine.uptake * affinity / affinity.mean()
        )
        starts = self._any_day(users)

        repeats, gap, supply = (
            (habits.repeats, _REPEAT_DAYS, _REPEAT_DAYS) if medicine.is_long_term else (0.3, 400, 7)
        )
        n_issues = rng.geometric(1 / (1 + repeats), len(users))
        course = np.repeat(np.arange(len(users)), n_issues)
        issue = np.arange(len(course)) - (np.cumsum(n_issues) - n_issues)[course]
        self.prescriptions.append(
            _rows(users[course], starts[course] + gap * issue, number, supply)
        )

        course = self._repeat_each(len(users), habits.indications)
        offsets = rng.integers(*habits.indication_days, len(course), endpoint=True)
        offsets[rng.random(len(course)) < habits.same_day_share] = 0
        events = rng.choice(medicine.indications, len(course))
        self._record(users[course], starts[course] + offsets, events, "indication")

        patients = users[self._repeat_each(len(users), habits.comorbidities)]
        events = rng.choice(medicine.comorbidities, len(patients))
        self._record(patients, self._any_day(patients), events, "comorbidity")

        for effect in medicine.side_effects:
            harmed = rng.random(len(users)) < effect.risk
            harmed &= self.sex[users] == effect.only_sex if effect.only_sex else True
            days = starts[harmed] + rng.geometric(1 / effect.mean_onset_days, harmed.sum())
            self._record(users[harmed], days, rng.choice(effect.events, len(days)), "side effect")

    def while_registered(self, parts: list[np.ndarray]) -> np.ndarray:
        """The rows that the practice would have seen, by patient and day."""
        rows = np.concatenate(parts, axis=1)
        rows = rows[:, (rows[1] >= self.joined[rows[0]]) & (rows[1] <= self.left[rows[0]])]
        return rows[:, np.argsort(rows[0] * (_N_DAYS + 1) + rows[1], kind="stable")]

    def _any_day(self, patients: np.ndarray) -> np.ndarray:
        return self.rng.integers(self.joined[patients], self.left[patients], endpoint=True)

    def _repeat_each(self, n: int, mean: float) -> np.ndarray:
        return np.repeat(np.arange(n), self.rng.poisson(mean, n))

    def _record(
        self, patients: np.ndarray, days: np.ndarray, events: np.ndarray, cause: str
    ) -> None:
        self.events.append(_rows(patients, days, events, CAUSES.index(cause)))


def _rows(*columns: np.ndarray | int) -> np.ndarray:
    return np.stack(np.broadcast_arrays(*columns)).astype(np.int64)
