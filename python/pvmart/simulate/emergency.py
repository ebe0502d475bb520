"""Gives the synthetic practice's patients emergency visits, with labs, transfusions and notes."""

from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pyarrow as pa
import pyarrow.compute as pc

from pvmart.simulate.note_text import ANTITHROMBOTICS, Presentation, draw_label, write_note
from pvmart.simulate.records import Records
from pvmart.simulate.writing import write_table

_SITES_BY_CODE = {
    **dict.fromkeys(["J68..", "J680.", "J681.", "J5730"], "gastrointestinal"),
    **{"R047.": "epistaxis", "K197.": "genitourinary", "G61..": "intracranial"},
}
_UNREVIEWED_SHARE = 0.25
_TREATMENT_DAYS = timedelta(58)


def write_emergency_care(folder: Path, records: Records, n_visits: int, seed: int) -> None:
    """Half of the visits are for a coded bleed. The latest notes have no label yet."""
    rng = Random(seed)
    bleeds = records.events.filter(pc.field("code").isin(list(_SITES_BY_CODE))).to_pylist()
    issues = records.prescriptions.filter(pc.field("drug").isin(ANTITHROMBOTICS)).to_pylist()
    issues_by_patient = defaultdict(list)
    for issue in issues:
        issues_by_patient[issue["patient_id"]].append(issue)
    ids, years = (records.patients[name].to_pylist() for name in ("patient_id", "birth_year"))
    birth_years = dict(zip(ids, years, strict=True))

    def drug_on(patient: str, day: date) -> str | None:
        current = (
            i for i in issues_by_patient[patient] if i["date"] < day <= i["date"] + _TREATMENT_DAYS
        )
        return next((issue["drug"] for issue in current), None)

    # Bleeds on a drug come first, since they are few.
    rng.shuffle(bleeds)
    bleeds.sort(key=lambda bleed: not drug_on(bleed["patient_id"], bleed["date"]))
    arrivals: list[tuple[date, str, str | None]] = [
        (bleed["date"], bleed["patient_id"], _SITES_BY_CODE[bleed["code"]])
        for bleed in bleeds[: n_visits // 2]
    ]
    # The rest come with anemia, which for some is an uncoded bleed.
    for issue in rng.sample(issues, n_visits - len(arrivals)):
        day = issue["date"] + timedelta(rng.choice([-400, 5, 20]))
        arrivals.append((day, issue["patient_id"], rng.choice([None, None, "gastrointestinal"])))

    tables = defaultdict(list)
    for number, (day, patient, site) in enumerate(sorted(arrivals, key=lambda a: a[:2]), start=1):
        visit = {"patient_id": patient, "visit_id": f"V{number}", "date": day}
        hemoglobin = round(rng.gauss(7.6 if site in (None, "gastrointestinal") else 12, 1), 1)
        tables["ehr/visits"].append(visit | {"visit_type": "emergency"})
        tables["ehr/labs"].append(
            visit | {"test": "hemoglobin", "value": hemoglobin, "unit": "g/dL"}
        )
        if hemoglobin < 8.5 and rng.random() < 0.5:
            tables["ehr/transfusions"].append(
                visit | {"units": rng.randint(1, 4), "product": "red cells"}
            )
        is_injury = bool(site) and rng.random() < 0.15
        case = Presentation(day.year - birth_years[patient], site, drug_on(patient, day), is_injury)
        label = draw_label(case, rng) if number <= n_visits * (1 - _UNREVIEWED_SHARE) else None
        note = {"note_id": f"N{number}", **visit, "label": label, "text": write_note(case, rng)}
        tables["notes/emergency_notes"].append(note)
    for name, rows in tables.items():
        write_table(folder / f"{name}.csv", pa.Table.from_pylist(rows))
