"""Draws spontaneous reports as arrays, which the writers of each file format then spell out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pvmart.simulate import catalogue
from pvmart.simulate.catalogue import Drug, Effect

COUNTRIES = {
    "US": 55,
    "CA": 8,
    "GB": 7,
    "JP": 6,
    "FR": 6,
    "DE": 5,
    "IT": 3,
    "BR": 3,
    "CN": 3,
    "AU": 2,
    "ZA": 1,
    "": 1,
}
REPORTERS = {"CN": 42, "MD": 24, "HP": 22, "PH": 7, "LW": 1, "": 4}
_SYLLABLES = [
    "ba",
    "ce",
    "di",
    "fo",
    "gu",
    "ka",
    "le",
    "mi",
    "no",
    "pu",
    "ra",
    "se",
    "ti",
    "vo",
    "xa",
    "zu",
]
_PROFILE_EVENTS = 24


@dataclass(frozen=True)
class Reports:
    """Arrays with one entry per report, drug row or event row. Rows are in report order."""

    age: np.ndarray
    sex: np.ndarray
    country: np.ndarray
    reporter: np.ndarray
    onset_days: np.ndarray
    drug_report: np.ndarray
    drug: np.ndarray
    role: np.ndarray
    event_report: np.ndarray
    event: np.ndarray

    def __len__(self) -> int:
        return len(self.age)


class World:
    """The catalogue, filled up with invented names to the size asked for."""

    def __init__(
        self,
        n_drugs: int,
        n_events: int,
        seed: int,
        drugs: Sequence[Drug] = catalogue.DRUGS,
        events: Sequence[str] = catalogue.EVENTS,
        effects: Sequence[Effect] = catalogue.EFFECTS,
    ) -> None:
        rng = np.random.default_rng(seed)
        self.n_real_drugs, self.effects = len(drugs), effects
        self.events = [*events, *map(_invented_event, range(n_events - len(events)))]
        self.drugs = list(drugs) + [
            Drug(
                _invented_drug(i),
                f"{_word(i)}brand",
                self.events[rng.integers(len(self.events))],
                salt=str(rng.choice(["", "", "sodium", "hydrochloride"])),
                typical_age=int(rng.integers(20, 80)),
            )
            for i in range(n_drugs - len(drugs))
        ]
        self.drug_shares, self.event_shares = _zipf(len(self.drugs)), _zipf(len(self.events))
        # An invented drug has side effects of its own. A real one has only those in the catalogue.
        flatter = np.sqrt(self.event_shares)
        self.profiles = _draw(rng, flatter, len(self.drugs) * _PROFILE_EVENTS).reshape(
            -1, _PROFILE_EVENTS
        )
        self.drug_index = {drug.ingredient: i for i, drug in enumerate(self.drugs)}

    def draw(
        self,
        rng: np.random.Generator,
        n: int,
        year: int,
        drugs_per_report: float = 4.5,
        events_per_report: float = 3.3,
    ) -> Reports:
        drug_report, is_first = _rows(rng, n, drugs_per_report)
        drug = _draw(rng, self.drug_shares, len(drug_report))
        role = np.where(is_first, "PS", choose(rng, {"SS": 40, "C": 59, "I": 1}, len(drug)))
        main_drug = drug[is_first]

        event_report, _ = _rows(rng, n, events_per_report)
        event = _draw(rng, self.event_shares, len(event_report))
        of_drug = main_drug[event_report]
        from_profile = (of_drug >= self.n_real_drugs) & (rng.random(len(event)) < 0.3)
        profile_events = self.profiles[of_drug, _draw(rng, _zipf(_PROFILE_EVENTS, 1), len(event))]

        typical_age = np.array([each.typical_age for each in self.drugs])[main_drug]
        age = np.abs(rng.normal(typical_age, 0.5 + np.minimum(typical_age, 13))).clip(0, 102)
        sex = choose(rng, {"F": 52, "M": 36, "": 12}, n)
        sex[main_drug == self.drug_index.get("ethinyl estradiol")] = "F"
        reports = Reports(
            age=np.where(
                rng.random(n) < 0.35, np.nan, np.where(age < 2, age.round(1), age.round())
            ),
            sex=sex,
            country=choose(rng, COUNTRIES, n),
            reporter=choose(rng, REPORTERS, n),
            onset_days=rng.exponential(200, n).astype(int),
            drug_report=drug_report,
            drug=drug,
            role=role,
            event_report=event_report,
            event=np.where(from_profile, profile_events, event),
        )
        return self._plant(rng, reports, year)

    def _plant(self, rng: np.random.Generator, reports: Reports, year: int) -> Reports:
        def has(drug: str, rows: np.ndarray | bool = True) -> np.ndarray:
            found = np.zeros(len(reports), dtype=bool)
            found[reports.drug_report[(reports.drug == self.drug_index[drug]) & rows]] = True
            return found

        added = [(reports.event_report, reports.event)]
        is_suspect = reports.role != "C"
        for effect in self.effects:
            if year < (effect.publicity_year or 0):
                continue
            hit = has(effect.drug, is_suspect) & (rng.random(len(reports)) < effect.share)
            hit &= has(effect.only_with) if effect.only_with else True
            hit &= reports.sex == effect.only_sex if effect.only_sex else True
            rows = np.flatnonzero(hit)
            reports.onset_days[rows] = rng.exponential(effect.onset_days, len(rows))
            if effect.publicity_year:
                reports.reporter[rows], reports.country[rows] = "LW", "US"
            added.append((rows, np.full(len(rows), self.events.index(effect.event))))

        # As in the vigiPoint paper, medication errors come mostly from US consumers, and children.
        if errors := [self.events.index(e) for e in catalogue.ERROR_EVENTS if e in self.events]:
            risk = 0.004 * np.where(reports.country == "US", 5, 1)
            risk *= np.where(reports.reporter == "CN", 4, 1) * np.where(reports.age < 12, 4, 1)
            rows = np.flatnonzero(rng.random(len(reports)) < risk)
            added.append((rows, rng.choice(errors, len(rows))))

        event_report, event = (np.concatenate(arrays) for arrays in zip(*added, strict=True))
        order = np.argsort(event_report, kind="stable")
        return replace(reports, event_report=event_report[order], event=event[order])


def choose(rng: np.random.Generator, weights: dict[str, int], n: int) -> np.ndarray:
    return np.array(list(weights))[_draw(rng, np.array(list(weights.values())), n)]


def _draw(rng: np.random.Generator, weights: np.ndarray, n: int) -> np.ndarray:
    return rng.choice(len(weights), n, p=weights / weights.sum())


def _zipf(n: int, offset: int = 8) -> np.ndarray:
    return 1 / (np.arange(n) + offset) ** 1.15


def _rows(rng: np.random.Generator, n: int, mean: float) -> tuple[np.ndarray, np.ndarray]:
    """Give each report one or more rows, with a long tail. Also marks each report's first row."""
    sizes = 1 + rng.negative_binomial(0.7, 0.7 / (0.7 + mean - 1), n)
    report = np.repeat(np.arange(n), sizes)
    return report, np.diff(report, prepend=-1) > 0


def _invented_drug(number: int) -> str:
    names = catalogue.INVENTED_DRUGS
    return names[number] if number < len(names) else f"synth{_word(number)}"


def _invented_event(number: int) -> str:
    names = catalogue.INVENTED_EVENTS
    return names[number] if number < len(names) else f"synthetic term {_word(number)}"


def _word(number: int) -> str:
    return "".join(_SYLLABLES[int(digit, 16)] for digit in f"{number:04x}")
