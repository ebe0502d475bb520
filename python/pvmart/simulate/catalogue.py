"""The drugs, events and planted effects of the synthetic world.

Real names make the demo readable. Every number attached to them here is made up.
"""

from dataclasses import dataclass
from itertools import product
from zlib import crc32


@dataclass(frozen=True)
class Drug:
    ingredient: str
    brand: str
    indication: str
    salt: str = ""
    typical_age: int = 55


@dataclass(frozen=True)
class Effect:
    """Adds `event` to a share of the reports on which `drug` is suspected."""

    drug: str
    event: str
    share: float
    onset_days: int = 20
    only_sex: str | None = None
    # An interaction: only on reports that also list this drug.
    only_with: str | None = None
    # A reporting artefact: only from this year, and sent by lawyers.
    publicity_year: int | None = None


DRUGS = [
    Drug("aspirin", "ecotrin", "cardiovascular event prophylaxis", typical_age=68),
    Drug("acetaminophen", "tylenol", "pain", typical_age=40),
    Drug("atorvastatin", "lipitor", "hypercholesterolaemia", "calcium", 65),
    Drug("warfarin", "coumadin", "atrial fibrillation", "sodium", 74),
    Drug("metformin", "glucophage", "type 2 diabetes mellitus", "hydrochloride", 62),
    Drug("amoxicillin", "amoxil", "respiratory tract infection", typical_age=25),
    Drug("omeprazole", "prilosec", "gastrooesophageal reflux disease"),
    Drug("apixaban", "eliquis", "atrial fibrillation", typical_age=76),
    Drug("lisinopril", "zestril", "hypertension", typical_age=63),
    Drug("sertraline", "zoloft", "depression", "hydrochloride", 42),
    Drug("ibuprofen", "advil", "pain", typical_age=38),
    Drug("ethinyl estradiol", "estinyl", "contraception", typical_age=27),
    Drug("rivaroxaban", "xarelto", "atrial fibrillation", typical_age=72),
    Drug("simvastatin", "zocor", "hypercholesterolaemia", typical_age=66),
    Drug("amlodipine", "norvasc", "hypertension", "besylate", 66),
    Drug("clopidogrel", "plavix", "coronary artery disease", "bisulfate", 70),
    Drug("levothyroxine", "synthroid", "hypothyroidism", "sodium"),
    Drug("insulin glargine", "lantus", "diabetes mellitus", typical_age=58),
    Drug("clarithromycin", "biaxin", "pneumonia"),
    Drug("dabigatran", "pradaxa", "atrial fibrillation", "etexilate mesylate", 75),
    Drug("ranitidine", "zantac", "gastrooesophageal reflux disease", "hydrochloride"),
    Drug("zolpidem", "ambien", "insomnia", "tartrate"),
    Drug("furosemide", "lasix", "cardiac failure", typical_age=74),
    Drug("metoprolol", "lopressor", "hypertension", "tartrate", 67),
    Drug("albuterol", "ventolin", "asthma", "sulfate", 30),
    Drug("prednisone", "deltasone", "rheumatoid arthritis"),
    Drug("gabapentin", "neurontin", "neuralgia"),
    Drug("ciprofloxacin", "cipro", "urinary tract infection", "hydrochloride"),
    Drug("methotrexate", "trexall", "rheumatoid arthritis", "sodium"),
    Drug("enoxaparin", "lovenox", "thrombosis prophylaxis", "sodium", 66),
]

ERROR_EVENTS = [
    "product dose omission issue",
    "incorrect dose administered",
    "wrong technique in product usage process",
    "accidental overdose",
    "product dispensing error",
]
EVENTS = [
    *("drug ineffective", "fatigue", "nausea", "headache", "diarrhoea", "dizziness", "dyspnoea"),
    *("pain", "rash", "vomiting", "malaise", "arthralgia", "pruritus", "pyrexia", "fall", "cough"),
    *("insomnia", "anxiety", "abdominal pain", "pneumonia", "weight increased", "constipation"),
    *("somnolence", "depression", "hypertension", "back pain", "anaemia", "myalgia", "urticaria"),
    *("hypotension", "chest pain", "acute kidney injury", "oedema peripheral", "tremor", "seizure"),
    *("confusional state", "palpitations", "syncope", "overdose", "myocardial infarction"),
    *("cerebrovascular accident", "migraine", "contusion", "epistaxis", "pulmonary embolism"),
    *("gastrointestinal haemorrhage", "deep vein thrombosis", "hypoglycaemia", "haematuria"),
    *("angioedema", "colitis", "melaena", "rectal haemorrhage", "cerebral haemorrhage"),
    *("hyponatraemia", "pancytopenia", "rhabdomyolysis", "breast tenderness", "hepatic failure"),
    *("lactic acidosis", "bladder cancer", "tendon rupture", "somnambulism"),
    *ERROR_EVENTS,
]


def _each_with_each(starts: str, ends: str, between: str) -> list[str]:
    names = map(between.join, product(starts.split(), ends.split()))
    return sorted(names, key=lambda name: crc32(name.encode()))


# Enough readable names for the demo. No medicine has any of these.
INVENTED_DRUGS = _each_with_each(
    "demo ficto examplo mocko samplo figmento phanto fablo notio",
    "mab tinib statin pril sartan lol conazole cillin xetine parin gliptin dipine navir profen "
    "zepam mycin lukast triptan setron",
    between="",
)
INVENTED_EVENTS = _each_with_each(
    "ankle calf cheek chin ear elbow eyelid finger foot forearm forehead hand heel hip jaw knee "
    "lip neck nose palm scalp shin shoulder thigh thumb toe tongue wrist",
    "ache coldness cramp dryness heaviness numbness redness soreness stiffness tingling "
    "twitching warmth",
    between=" ",
)


def _effects(drug: str, onset_days: int, **shares: float) -> list[Effect]:
    return [Effect(drug, e.replace("_", " "), share, onset_days) for e, share in shares.items()]


EFFECTS = [
    *_effects("warfarin", 60, gastrointestinal_haemorrhage=0.12, epistaxis=0.08, melaena=0.04),
    *_effects("warfarin", 90, cerebral_haemorrhage=0.04, haematuria=0.04, contusion=0.06),
    *_effects("apixaban", 60, gastrointestinal_haemorrhage=0.06, epistaxis=0.05),
    *_effects("rivaroxaban", 45, gastrointestinal_haemorrhage=0.15, rectal_haemorrhage=0.04),
    *_effects("dabigatran", 45, gastrointestinal_haemorrhage=0.12),
    *_effects("enoxaparin", 6, contusion=0.1),
    *_effects("aspirin", 120, gastrointestinal_haemorrhage=0.04),
    *_effects("clopidogrel", 60, gastrointestinal_haemorrhage=0.04, contusion=0.05),
    *_effects("amoxicillin", 4, rash=0.15, diarrhoea=0.1, vomiting=0.07, nausea=0.03, colitis=0.02),
    *_effects("ethinyl estradiol", 120, deep_vein_thrombosis=0.08, pulmonary_embolism=0.07),
    *_effects("ethinyl estradiol", 30, migraine=0.04, breast_tenderness=0.03, nausea=0.02),
    *_effects("lisinopril", 30, cough=0.1, angioedema=0.08),
    *_effects("metformin", 200, lactic_acidosis=0.08, diarrhoea=0.08),
    *_effects("atorvastatin", 60, myalgia=0.12),
    *_effects("acetaminophen", 3, hepatic_failure=0.04),
    *_effects("insulin glargine", 20, hypoglycaemia=0.2),
    *_effects("ciprofloxacin", 8, tendon_rupture=0.08),
    *_effects("methotrexate", 90, pancytopenia=0.08),
    # Depression is also the indication.
    *_effects("sertraline", 20, hyponatraemia=0.03, depression=0.08),
    Effect("zolpidem", "somnambulism", 0.15, 5, only_sex="F"),
    Effect("simvastatin", "rhabdomyolysis", 0.5, 10, only_with="clarithromycin"),
    Effect("ranitidine", "bladder cancer", 0.3, 900, publicity_year=2023),
]

VACCINES = [
    Drug(f"{disease} (synthetic brand)", code, "immunisation", typical_age=age)
    for disease, code, age in [
        ("influenza", "FLU3", 55),
        ("dtap", "DTAP", 1),
        ("pneumo", "PNC", 1),
        ("measles + mumps + rubella", "MMR", 3),
        ("hep b", "HEP", 20),
        ("zoster", "VARZOS", 68),
        ("rotavirus", "RV", 0),
    ]
]
VACCINE_EVENTS = [*EVENTS[:40], "injection site pain", "crying", "intussusception"]
VACCINE_EFFECTS = [Effect("rotavirus (synthetic brand)", "intussusception", 0.06, 6)]
