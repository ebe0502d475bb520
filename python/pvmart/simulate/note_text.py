"""Writes synthetic emergency notes from templates. They are far more regular than real ones."""

from dataclasses import dataclass
from random import Random

_COMPLAINTS = {
    "gastrointestinal": [
        "two days of melena",
        "black tarry stools",
        "bright red blood per rectum",
        "coffee-ground emesis",
        "blood in the stool",
    ],
    "epistaxis": ["epistaxis", "a nosebleed that will not stop", "bleeding from the left nostril"],
    "intracranial": ["headache; CT shows a subdural hematoma", "an intracerebral hemorrhage"],
    "genitourinary": ["gross hematuria", "blood in the urine"],
    None: ["fatigue and dyspnea", "dizziness", "weakness and anemia", "syncope", "chest pain"],
}
_NAMES = {
    "warfarin": ["warfarin 5 mg daily", "Coumadin"],
    "apixaban": ["apixaban 5 mg twice daily", "Eliquis"],
    "rivaroxaban": ["rivaroxaban", "Xarelto 20 mg"],
    "dabigatran": ["dabigatran", "Pradaxa"],
    "aspirin": ["aspirin", "ASA 81 mg daily"],
    "clopidogrel": ["clopidogrel", "Plavix"],
}
ANTITHROMBOTICS = tuple(_NAMES)
_OTHER_DRUGS = ["lisinopril", "metoprolol", "Lasix", "atorvastatin", "metformin", "omeprazole"]
_HISTORY = ["hypertension", "diabetes", "atrial fibrillation", "COPD", "gout", "heart failure"]
_DENIALS = ["Denies fever or cough.", "No nausea or vomiting.", "Denies abdominal pain."]
_NO_BLEEDING = [
    "Denies hematuria, epistaxis or melena.",
    "Stool is negative for blood.",
    "Melena: no",
]
_DISTRACTORS = [
    "Family history: mother had a GI bleed.",
    "History of a subdural hematoma 10 years ago.",
    "Return if bleeding occurs.",
    "Risks of bleeding were discussed.",
]
_NO_DRUG = ["Allergies: aspirin.", "Not on anticoagulation.", "Avoid NSAIDs and aspirin."]


@dataclass(frozen=True)
class Presentation:
    age: int
    site: str | None
    antithrombotic: str | None
    is_injury: bool


def draw_label(case: Presentation, rng: Random) -> int:
    """A drug is blamed for most of its users' bleeds, but seldom after an injury."""
    if not (case.site and case.antithrombotic):
        return int(bool(case.site) and rng.random() < 0.03)
    return int(rng.random() < (0.3 if case.is_injury else 0.95))


def write_note(case: Presentation, rng: Random) -> str:
    drugs = rng.sample(_OTHER_DRUGS, rng.randint(1, 3))
    if case.antithrombotic:
        drugs.insert(rng.randint(0, len(drugs)), rng.choice(_NAMES[case.antithrombotic]))
    complaint = rng.choice(_COMPLAINTS[case.site]) + (" after a fall" if case.is_injury else "")
    lines = [
        "SYNTHETIC EMERGENCY NOTE",
        f"HPI: {case.age}-year-old presents with {complaint}. {rng.choice(_DENIALS)}",
        "" if case.site else rng.choice(_NO_BLEEDING),
        f"Past medical history: {', '.join(rng.sample(_HISTORY, 2))}.",
        f"Medications: {', '.join(drugs)}.",
        rng.choice(_NO_DRUG) if not case.antithrombotic and rng.random() < 0.4 else "",
        rng.choice(_DISTRACTORS) if rng.random() < 0.5 else "",
        f"Plan: {rng.choice(['admit', 'observe overnight', 'discharge home'])}.",
    ]
    return "\n".join(filter(None, lines))
