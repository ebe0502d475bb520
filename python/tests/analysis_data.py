"""One data folder for restricted analyses, net signals and the faults of analyses."""

import numpy as np
import pandas as pd

from pvmart.simulate.regimens import simulate_regimens

DRUGS = ["druga", "drugb", "drugc", "drugd", "druge"]
EVENTS = ["ileus", "rash", "nausea", "cough", "gout"]


def _whole():
    rng, rows = np.random.default_rng(11), []
    for number in range(2500):
        received = pd.Timestamp("2019-01-01") + pd.Timedelta(days=int(rng.integers(1095)))
        about = {
            "report_id": number,
            "age": rng.choice([30, 70, None]),
            "sex": rng.choice(["F", "M", None]),
            "date": received.date().isoformat(),
            "country": rng.choice(["US", "DE", None]),
            "reporter": rng.choice(["physician", "pharmacist", "consumer", "lawyer", None]),
            "serious": rng.choice(["yes", "no"]),
            "indication": rng.choice(["gout", "ileus", "asthma", None]),
        }
        drugs = rng.choice(DRUGS, rng.integers(1, 4), replace=False)
        roles = [rng.choice(["PS", "SS"]), *rng.choice(["SS", "C"], len(drugs) - 1)]
        risk = 0.08 * (1 + ("druga" in drugs) + 3 * ("drugb" in drugs) + (about["age"] == 70))
        events = [*rng.choice(EVENTS[1:], rng.integers(1, 3), replace=False)]
        events += ["ileus"] * (rng.random() < risk)
        rows += [
            about | {"drug": drug, "role": role, "route": route, "event": event}
            for drug, role, route in zip(
                drugs, roles, rng.choice(["oral", "topical"], 3), strict=False
            )
            for event in events
        ]
    return pd.DataFrame(rows)


WHOLE = _whole()
SUSPECTED = WHOLE[WHOLE.role != "C"]


def having(rows):
    """Whether each row of WHOLE is of a report that is among `rows`."""
    return WHOLE.report_id.isin(rows.report_id)


# Each restriction, and the rows of WHOLE that it keeps.
RESTRICTIONS = {
    "features": {
        "['sex=female']": WHOLE.sex == "F",
        "['reporter=Physician', 'reporter=pharmacist', 'country=US']": (WHOLE.country == "US")
        & WHOLE.reporter.isin(["physician", "pharmacist"]),
    },
    "without_features": {
        "['reporter=lawyer', 'drug=drugc']": (WHOLE.reporter != "lawyer")
        & ~having(SUSPECTED[SUSPECTED.drug == "drugc"]),
        "'event=cough'": ~having(WHOLE[WHOLE.event == "cough"]),
    },
    "received_from": {"'2019-07-15'": WHOLE.date >= "2019-07-15"},
    "received_to": {"date '2021-03-31'": WHOLE.date <= "2021-03-31"},
    "indication": {
        "'Asthma'": WHOLE.indication == "asthma",
        "'aches'": WHOLE.indication.isin(["gout", "ileus"]),
    },
    "roles": {"['PS']": having(WHOLE[WHOLE.role == "PS"])},
}


def _filtered(seed):
    """Random restrictions as arguments, and the file as an analyst would have filtered it."""
    rng = np.random.default_rng(seed)
    names = [*RESTRICTIONS]
    chosen = {names[seed % len(names)], *rng.choice(names, 2)}
    values = {name: str(rng.choice([*RESTRICTIONS[name]])) for name in sorted(chosen)}
    rows = WHOLE[np.all([RESTRICTIONS[name][value] for name, value in values.items()], axis=0)]
    if "roles" in values:
        rows = rows.assign(role=rows.role.replace("SS", "C"))
    return ", ".join(f"{name} := {value}" for name, value in values.items()), rows


FILTERED = {f"filtered_{seed}": _filtered(seed) for seed in range(12)}
REGIMENS, REAL_PAIRS = simulate_regimens(40_000, seed=1)
ONSET_DAYS = {
    "early": np.floor(20 * np.random.default_rng(1).weibull(0.6, 200)).astype(int),
    "late": np.floor(300 * np.random.default_rng(2).weibull(4, 12)).astype(int),
    "same day": np.zeros(20, int),
}


def _repeated(*kinds):
    """A file with `n` reports for each (n, columns)."""
    rows = [columns for n, columns in kinds for _ in range(n)]
    return pd.DataFrame(rows).rename_axis("report_id").reset_index()


def _pairs(*kinds):
    return _repeated(*((n, {"drug": drug, "event": event}) for n, drug, event in kinds))


def _ties():
    """Each positive has a negative of the same PRR, from counts that round differently."""
    kinds = []
    for number, (ours, theirs) in enumerate([(1, 3), (2, 7), (3, 11), (1, 9), (5, 3), (4, 13)]):
        for side, times in [("pos", (1, 5)), ("neg", (3, 7))]:
            for factor in times:
                event = f"{side} {number} x{factor}"
                kinds += [(ours * factor, "zelbatinib", event), (theirs * factor, "other", event)]
    return _pairs(*kinds)


def _deaths():
    def kind(n, drug, event, fatal, serious, country):
        about = {"fatal": fatal, "serious": serious, "country": country}
        return n, {"drug": drug, "event": event} | about

    return _repeated(
        kind(180, "opioid", "death", "yes", "yes", "US"),
        kind(20, "opioid", "rash", "no", "no", "DE"),
        kind(20, "other", "death", "yes", "yes", "DE"),
        kind(100, "other", "rash", "no", "yes", "US"),
        kind(900, "other", "rash", "no", "no", "DE"),
    )


def _vaers():
    """Onsets need a date of vaccination."""
    start = pd.Timestamp("2001-01-01")
    rows = [
        (event, start + pd.Timedelta(days=int(n)))
        for event, days in ONSET_DAYS.items()
        for n in days
    ]
    tables = {
        "DATA": "VAERS_ID,RECVDATE,AGE_YRS,SEX,VAX_DATE,ONSET_DATE,"
        "DIED,L_THREAT,HOSPITAL,X_STAY,DISABLE\n",
        "VAX": "VAERS_ID,VAX_TYPE,VAX_NAME\n",
        "SYMPTOMS": "VAERS_ID,SYMPTOM1,SYMPTOM2,SYMPTOM3,SYMPTOM4,SYMPTOM5\n",
    }
    for number, (event, onset) in enumerate(rows, 1):
        tables["DATA"] += f"{number},12/31/2009,40,F,01/01/2001,{onset:%m/%d/%Y},,,,,\n"
        tables["VAX"] += f"{number},ZED,ZEDVAX\n"
        tables["SYMPTOMS"] += f"{number},{event},,,,\n"
    return {f"vaers/2009VAERS{name}.csv": text for name, text in tables.items()}


_TIES = _ties()
_TABLES = {
    "whole": WHOLE,
    **{name: rows for name, (_, rows) in FILTERED.items()},
    "regimens": REGIMENS.to_pandas(),
    "no_cases": _pairs(
        (1, "colchicine", "rash"), (1, "ibuprofen", "ileus"), (200, "ibuprofen", "rash")
    ),
    "ties": _TIES,
    "brands": _pairs(
        (3, "Coumadin", "melaena"),
        (5, "warfarin", "melaena"),
        (9, "Coumadin", "rash"),
        (2, "other", "melaena"),
        (40, "other", "rash"),
    ),
    "spelled": _repeated(
        *(
            (n, {"drug": "respelled", "event": "rash", "reporter": reporter, "year": year})
            for n, reporter, year in [(4, "Ward Nurse", 1999), (2, "ward  nurse", 1998)]
        ),
        (1, {"drug": "respelled", "event": "rash", "reporter": "carer", "year": 1999}),
    ),
    "deaths": _deaths(),
    "bystander": pd.concat(
        [
            _pairs((40, "cause", "gout"), (60, "cause", "rash")).assign(
                report_id=lambda rows: rows.index
            ),
            _pairs((20, "companion", "gout")),
            _pairs(
                (60, "companion", "rash"), (20, "other", "gout"), (2000, "other", "rash")
            ).assign(report_id=lambda rows: rows.index + 100),
        ]
    ),
}
FILES = {f"reports/{name}.csv": rows.to_csv(index=False) for name, rows in _TABLES.items()} | {
    **_vaers(),
    "definitions/groups.csv": "group,kind,member\naches,event,gout\naches,event,ileus\n"
    "absent group,event,kuru\nfirst two,drug,druga\nfirst two,drug,drugb\n",
    "definitions/watchlist.csv": "drug,event\ndruga,ileus\ncompanion,gout\n",
    "definitions/studies.yml": "deaths:\n  dataset: deaths\n  subset: {event: death}\n"
    "fatal:\n  dataset: deaths\n  subset: {fatal: 'yes'}\n"
    "opioid:\n  dataset: deaths\n  subset: {drug: opioid}\n",
    "definitions/known_effects.csv": "drug,effect,event\n"
    + "".join(f"zelbatinib,{event},\n" for event in _TIES.event.unique() if "pos" in event),
    "definitions/reference_pairs.csv": "reference_set,drug,outcome,label\n"
    "one,cause,gout,1\none,cause,rash,0\none,cause,absent group,1\none,colchicine,gout,1\n"
    "two,cause,gout,0\ntwo,cause,rash,1\n",
}
