"""The drugs and coded events of a synthetic general practice, and the truth about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pvmart.simulate import catalogue
from pvmart.simulate.read_codes import OTHER_INDICATIONS, OTHER_TERMS, READ_CODES, SHORT_COURSES

# The chance of an effect in a patient, as a fraction of its share of spontaneous reports.
_RISK_PER_REPORTED_SHARE = 0.3
_BLOOD_THINNERS = ("warfarin", "apixaban", "rivaroxaban", "dabigatran", "aspirin", "clopidogrel")
_BLEEDS = ("gastrointestinal haemorrhage", "epistaxis")


@dataclass(frozen=True)
class SideEffect:
    name: str
    # The positions, among the practice's events, of the codes that it is recorded under.
    events: Sequence[int]
    risk: float
    mean_onset_days: float = 15
    only_sex: str | None = None


@dataclass(frozen=True)
class Medicine:
    name: str
    # The share of patients who ever start it.
    uptake: float
    typical_age: int
    is_long_term: bool
    indications: Sequence[int]
    comorbidities: Sequence[int]
    side_effects: Sequence[SideEffect]
    only_sex: str | None = None


@dataclass(frozen=True)
class Practice:
    codes: Sequence[str]
    terms: Sequence[str]
    # How often each event is recorded for no reason to do with a drug. They sum to 1.
    frequencies: np.ndarray
    medicines: Sequence[Medicine]


def invented_practice(n_drugs: int, n_events: int, drugs_per_patient: float, seed: int) -> Practice:
    """Each drug has 12 indications, 40 comorbidities and 8 side effects at risks of 0.1-0.8%."""
    rng = np.random.default_rng(seed)
    codes = _invent_codes(n_events, rng)
    terms = [f"synthetic finding {number}" for number in range(n_events)]
    medicines = []
    for number, uptake in enumerate(_falling(n_drugs) * drugs_per_patient):
        events = rng.choice(n_events, 60, replace=False).tolist()
        risks = np.linspace(0.001, 0.008, 8)
        effects = [SideEffect(terms[e], [e], r) for e, r in zip(events[52:], risks, strict=True)]
        age, is_long_term = int(rng.integers(25, 75)), bool(rng.random() < 0.3)
        name = f"synthetic drug {number}"
        medicines.append(
            Medicine(name, uptake, age, is_long_term, events[:12], events[12:52], effects)
        )
    return Practice(codes, terms, _falling(n_events), medicines)


def catalogue_practice(n_events: int, seed: int) -> Practice:
    """The catalogue's drugs, with the same real effects as the spontaneous reports have."""
    rng = np.random.default_rng(seed)
    invented = _invent_codes(n_events - len(READ_CODES), rng)
    terms = [*READ_CODES, *(f"synthetic finding {number}" for number in range(len(invented)))]
    medicines = []
    of_blood_thinners: list[int] = []
    for drug in catalogue.DRUGS:
        name = drug.ingredient
        named = [terms.index(term) for term in (drug.indication, *OTHER_INDICATIONS.get(name, ()))]
        others = (len(READ_CODES) + rng.choice(len(invented), 52, replace=False)).tolist()
        if name in _BLOOD_THINNERS:
            # Drugs of a class go to the same kind of patient, which lets a cohort compare them.
            others = of_blood_thinners = of_blood_thinners or others
        medicine = Medicine(
            name,
            uptake={"amoxicillin": 0.3, "ranitidine": 0.16, "warfarin": 0.12}.get(name, 0.08),
            typical_age=drug.typical_age,
            is_long_term=name not in SHORT_COURSES,
            indications=[*named, *others][:12],
            comorbidities=others[12:],
            side_effects=_side_effects(name, terms),
        )
        is_pill = name == "ethinyl estradiol"
        medicines.append(replace(medicine, only_sex="F") if is_pill else medicine)
    frequencies = _falling(n_events)
    # The list ends with the rare and serious events.
    frequencies[terms.index("rectal haemorrhage") : len(READ_CODES)] /= 4
    codes = [*READ_CODES.values(), *invented]
    return Practice(codes, terms, frequencies / frequencies.sum(), medicines)


def _side_effects(drug: str, terms: list[str]) -> list[SideEffect]:
    effects = {
        effect.event: effect
        for effect in catalogue.EFFECTS
        if effect.drug == drug and not effect.publicity_year and not effect.only_with
    }
    for bleed in _BLEEDS if drug in _BLOOD_THINNERS else ():
        effects.setdefault(bleed, catalogue.Effect(drug, bleed, 0.04))
    return [
        SideEffect(
            name,
            [terms.index(term) for term in (name, *OTHER_TERMS.get(name, ()))],
            effect.share * _RISK_PER_REPORTED_SHARE,
            min(effect.onset_days, 40),
            effect.only_sex,
        )
        for name, effect in effects.items()
    ]


def _falling(n: int) -> np.ndarray:
    weights = 1 / (np.arange(n) + 10)
    return weights / weights.sum()


def _invent_codes(n: int, rng: np.random.Generator) -> list[str]:
    """Codes at levels 3 to 5, in chapters that hold none of the named events."""
    chapters = ["A", "L", "P", "Q", "T", "U", "Z", "2", "3", "4", "5", "7", "9"]
    branches = max(2, round((n / len(chapters)) ** 0.25) + 1)
    codes: dict[str, None] = {}
    while len(codes) < n:
        digits = rng.integers(branches, size=rng.choice([2, 3, 4], p=[0.1, 0.4, 0.5]))
        codes["".join([chapters[rng.integers(len(chapters))], *map(str, digits)]).ljust(5, ".")] = (
            None
        )
    return list(codes)
