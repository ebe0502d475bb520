"""A small data folder whose every assessment can be worked out by hand."""

import numpy as np
import pandas as pd

SCRIPT = "<script>alert(1)</script>"
FORMULA = "=1+1"
# Mathtext in a plot's label, and a path in a file's name.
DOLLARS = r"../$\frac{$"


def _omega():
    """Event rates of 0.01 with neither drug, 0.02 and 0.03 with one, and 0.12 with both."""
    rows = []
    arms = {
        "neither": (1000, 10, [("filler", "PS"), ("druga", "DN")]),
        "first": (100, 2, [("druga", "PS")]),
        "second": (100, 3, [("filler", "PS"), ("drugb", "C")]),
        "both": (100, 12, [("druga", "PS"), ("drugb", "C"), ("inseparable", "C")]),
    }
    for arm, (n, n_cases, drugs) in arms.items():
        for i in range(n):
            event = "myopathy" if i < n_cases else "other"
            rows += [(f"{arm}{i}", drug, event, role) for drug, role in drugs]
    return pd.DataFrame(rows, columns=["report_id", "drug", "event", "role"])


def _mixed():
    """Random reports, where warfarin is given to the old, who also bleed more."""
    rng, rows = np.random.default_rng(6), []
    for i in range(3000):
        age, sex = rng.choice([30, 70, 80, None]), rng.choice(["F", "M", None])
        date = pd.Timestamp("2020-01-01") + pd.Timedelta(days=int(rng.integers(730)))
        is_old = age in (70, 80)
        uptake = {"warfarin": 0.3 if is_old else 0.1, "apixaban": 0.15, "aspirin": 0.2}
        drugs = [drug for drug, share in uptake.items() if rng.random() < share] or ["filler"]
        risk = 0.04 * (3 if is_old else 1) * (2 if "warfarin" in drugs else 1)
        terms = ("melaena", "gastrointestinal hemorrhage", "epistaxis")
        events = [term for term in terms if rng.random() < risk] or ["rash"]
        rows += [(i, drug, event, age, sex, date) for drug in drugs for event in events]
    return pd.DataFrame(rows, columns=["report_id", "drug", "event", "age", "sex", "date"])


def _hostile():
    names = [SCRIPT, FORMULA, DOLLARS]
    rows = [(f"{n}-{i}", name, name, "2020") for n, name in enumerate(names) for i in range(9)]
    rows += [(f"o{i}", "filler", "bleeding", "2020-03-01") for i in range(60)]
    rows += [("o0", "filler", "epistaxis", "2020-03-01"), ("x", "filler", "epistaxis", "")]
    frame = pd.DataFrame(rows, columns=["report_id", "drug", "event", "date"])
    is_studied = frame.drug == SCRIPT
    return frame.assign(
        patient_id=np.where(is_studied, "mrn-secret", "secret-" + frame.report_id),
        pt=np.where(is_studied, "pt-secret", "secret-" + frame.report_id),
        ward=np.select([is_studied, frame.report_id == "x"], [SCRIPT, "secret-ward"], "east"),
    )


def _quarter(quarter, cases):
    """Each case is (primaryid, first received, version received, event date, outcome, uses)."""
    tables = {
        "DEMO": [
            "primaryid$caseid$caseversion$init_fda_dt$fda_dt$event_dt$rept_cod$age$age_cod$sex$occp_cod"
        ],
        "DRUG": ["primaryid$drug_seq$role_cod$drugname$dechal$rechal"],
        "REAC": ["primaryid$pt"],
        "OUTC": ["primaryid$outc_cod"],
        "RPSR": ["primaryid$rpsr_cod"],
        "THER": ["primaryid$dsg_drug_seq$start_dt"],
        "INDI": ["primaryid$indi_drug_seq$indi_pt"],
    }
    for number, first, latest, onset, outcome, uses in cases:
        case, version = divmod(number, 10)
        tables["DEMO"].append(f"{number}${case}${version}${first}${latest}${onset}$EXP$40$YR$F$MD")
        tables["REAC"].append(f"{number}$Depression")
        tables["OUTC"] += [f"{number}${outcome}"] if outcome else []
        for seq, (role, drug, challenges, start, indication) in enumerate(uses, 1):
            tables["DRUG"].append(f"{number}${seq}${role}${drug}${challenges}")
            tables["THER"] += [f"{number}${seq}${start}"] if start else []
            tables["INDI"] += [f"{number}${seq}${indication}"] if indication else []
    return {f"faers/{name}{quarter}.txt": "\n".join(rows) for name, rows in tables.items()}


def _faers():
    def zoloft(challenges="$", start="", indication=""):
        return ("PS", "ZOLOFT", challenges, start, indication)

    followed_up = [zoloft("Y$Y", "20240101", "DEPRESSION")]
    two_courses = [zoloft("N$U", "20240110", "Anxiety"), zoloft("Y$", "20231221")]
    for_another_drug = [
        zoloft("N$N", "20240301"),
        ("C", "LITHIUM", "Y$Y", "20200101", "Depression"),
    ]
    partly_dated = [
        zoloft("D$", "2023", "Product used for unknown indication"),
        zoloft("$", "20240101"),
    ]
    first = [
        (11, "20240115", "20240115", "20240111", "", followed_up),
        (21, "20240210", "20240210", "20240120", "HO", two_courses),
        (31, "20240305", "20240305", "20240220", "", for_another_drug),
        (41, "20240306", "20240306", "20240201", "", partly_dated),
    ]
    second = [
        (12, "20240115", "20240520", "20240111", "DE", followed_up),
        (51, "20240601", "20240601", "202405", "", [zoloft("$", "20240101", "Depression")]),
    ]
    return _quarter("24Q1", first) | _quarter("24Q2", second)


MIXED = _mixed()
WATCHLIST = f"""\
Drug,Event,Comparator
druga,myopathy,
drugb,myopathy,
Coumadin,Bleeding,Acetylsalicylic acid
apixaban,gastrointestinal bleeding,
sertraline,depression,
warfarin,,
Warfrin,bleeding,
aspirin,Melena,
druga,rash,
,Melaena,
,Epistaxsis,
filler,rash,anticoagulant
{SCRIPT},{SCRIPT},
{FORMULA},,
{DOLLARS},,
"""
FILES = {
    "reports/omega.csv": _omega().to_csv(index=False),
    "reports/mixed.csv": MIXED.to_csv(index=False),
    "reports/hostile.csv": _hostile().to_csv(index=False),
    **_faers(),
    "definitions/watchlist.csv": WATCHLIST,
    "definitions/studies.yml": f"odd:\n  dataset: hostile\n  subset:\n    drug: ['{SCRIPT}']\n"
    "by_person:\n  dataset: hostile\n  subset: {pt: pt-secret}\n"
    "by_ward:\n  dataset: hostile\n  subset: {ward: east}\n",
    "definitions/groups.csv": "group,kind,member\nAntiplatelets,drug,Eliquis\n",
    "vocabularies/atc.csv": "atc_code,atc_name\nX01,made-up thinners\nX01AA01,warfarin\n"
    "X01AB01,apixaban\nX01AA51,warfarin and aspirin\n",
    "vocabularies/mdhier.asc": "1$10$20$30$Melaena$Gut bleeds$Bleeds$Vessels$V$$30$Y$\n"
    "1$11$21$31$Melaena$Stools$Gut signs$Gut$G$$30$N$\n"
    "2$12$20$30$Epistaxis$Nose bleeds$Bleeds$Vessels$V$$30$Y$\n",
    "vocabularies/smq_list.asc": "90$Blood loss (SMQ)$1$\n",
    "vocabularies/smq_content.asc": "90$1$4$2$A$0$A$\n90$2$4$1$A$0$A$\n",
}
