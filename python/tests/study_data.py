"""One data folder of simulated reports, with many vigiPoint studies."""

import numpy as np
import pandas as pd

from pvmart.simulate.key_features import SUBSET_EVENT, planted_reports
from warehouse import built_once

HOSTILE = "x'); drop table reports; -- {{ 1 / 0 }}"
N_RANDOM = 80
STUDIES = f"""
version: 1
planted:
  subset: {{event: Medication  Error}}
  nest: {{by: country, top: 2, nest: {{by: sex, values: [female]}}}}
several:
  dataset: SIM
  subset: {{event: [medication error], Country: [United States, NO]}}
  exclude: [{{fatal: true}}, {{reporter: lw, sex: M}}]
  comparators:
    recent: {{year: [2023, 2024, 2031]}}
    adults: {{age: {{from: 18, below: 65}}, exclude: {{drug: drug 1}}}}
    not french: {{exclude: {{country: FR}}}}
    rest:
binned:
  subset: {{drug: drug 3}}
  bins: {{year: [2010, 2020], weight: 70}}
  covariates: [sex, weight]
commas:
  subset: {{drug: drug 3}}
  bins: {{dose: 800, height: 2}}
  covariates: [dose, height]
background:
  subset: {{drug: drug 3, form: [new, old]}}
  comparators: {{other drug: {{drug: drug 4, form: [new, old]}}}}
american:
  subset: {{country: US}}
brand:
  subset: {{drug: eliquis}}
combination:
  subset: {{drug: apixaban/aspirin}}
"{HOSTILE}":
  subset: {{ward: "{HOSTILE}"}}
"""


def _rows():
    frame = planted_reports(20_000, 2_000, n_drugs=30, n_events=40, seed=1).to_pandas()
    number = frame.report_id
    frame["weight"] = (40 + number % 60).astype(str).where(number % 10 > 0, "")
    frame["ward"] = np.array(["ICU", "icu", "ICU", "ICU", "", HOSTILE, "a", "b"])[number % 8]
    frame.loc[frame.index % 50 == 0, "ward"] = "b"
    frame["dose"] = np.array(["500", "1,000", "1500"])[number % 3]
    frame["height"] = np.array(["1,655", "1,8", "2,05"])[number % 3]
    frame["year"] = "1999"
    frame["drug"] = frame.drug.replace({"drug 0": "apixaban", "drug 2": "aspirin"})
    frame["report_id"] = number.map("{:06}".format)
    return frame


def _reports(rows):
    reports = rows.drop_duplicates("report_id").set_index("report_id")
    reports["year"] = pd.to_datetime(reports.date).dt.year
    reports["reporter"] = reports.reporter.replace({"PH": "pharmacist"})
    for column, name in [("event", SUBSET_EVENT), *(("drug", name) for name in set(rows.drug))]:
        reports[name] = reports.index.isin(rows.report_id[rows[column] == name])
    return reports


def _files(rows, reports):
    rng = np.random.default_rng(2)
    lists = {f"random {n}": rng.choice(reports.index, 8, replace=False) for n in range(N_RANDOM)}
    lists["five"] = reports.index[reports.fatal == "no"][:5]
    studies = "".join(f"{name}:\n  subset: [{', '.join(ids)}]\n" for name, ids in lists.items())
    return {
        "reports/sim.csv": rows.to_csv(index=False),
        "definitions/studies.yml": STUDIES + studies,
    }


ROWS = _rows()
REPORTS = _reports(ROWS)
FILES = _files(ROWS, REPORTS)


def built_studies(tmp_path_factory):
    results = "+path:models/marts/vigipoint", "+load_audit", "+reports", "+drug_groups"
    return built_once(tmp_path_factory, "studies", FILES, *results, command="run")
