"""A file of one of FDA's XML quarters, as rows of the tables of its ASCII ones."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from threading import Lock

import numpy as np
import pyarrow as pa

from pvmart.landing.exports.case import BATCH_CASES, Case, Fields, as_columns
from pvmart.landing.exports.markup import read_markup
from pvmart.landing.files import InputFile
from pvmart.landing.layout import Rows
from pvmart.landing.report_values import parse_age

# The XML has no sources of reports.
TABLES = ("DEMO", "DRUG", "REAC", "OUTC", "THER", "INDI")
_ROLES = {"": "PS", "1": "PS", "2": "C", "3": "I", "4": "DN"}
_OUTCOMES = {"fatal": "DE", "life_threatening": "LT", "hospitalized": "HO", "disabling": "DS"}
_REPORTERS = {
    "physician": "MD",
    "pharmacist": "PH",
    "health professional": "HP",
    "lawyer": "LW",
    "consumer": "CN",
}
_DRUG_COLUMNS = {
    "drugname": "drug",
    "prod_ai": "substances",
    "dechal": "dechallenge",
    "rechal": "rechallenge",
    "route": "route",
    "dose_vbm": "dose",
    "dose_form": "form",
    "lot_num": "lot",
}


class QuarterFile:
    """Each table is landed on its own, so the file is parsed once and they wait in memory."""

    def __init__(self) -> None:
        self._waiting: dict[str, list[Rows]] = {}
        self._lock = Lock()

    def read(self, table: str, file: InputFile) -> Iterator[Rows]:
        with self._lock:
            if table not in self._waiting:
                self._waiting = _parse(file)
            return iter(self._waiting.pop(table))


def _parse(file: InputFile) -> dict[str, list[Rows]]:
    tables: dict[str, list[Rows]] = {table: [] for table in TABLES}
    cases = enumerate(read_markup(file) or (), start=1)
    while batch := list(islice(cases, BATCH_CASES)):
        rows, places = defaultdict(list), defaultdict(list)
        for place, case in batch:
            for table, row in _rows_of(case):
                rows[table].append(row)
                places[table].append(place)
        for table in rows:
            tables[table].append(Rows(pa.table(as_columns(rows[table])), np.array(places[table])))
    return tables


def _rows_of(case: Case) -> Iterator[tuple[str, Fields]]:
    fields = defaultdict(str, case.fields)
    latest_date, version = case.recency[0], case.recency[1].lstrip("0")
    # A legacy report has its own number and a check digit, as in 4562564-7, and no case number.
    number, is_legacy, _ = fields["report_id"].partition("-")
    key = {"primaryid": number if is_legacy else number + (version or "1")}
    age = parse_age(fields["age"])
    demo = {
        "caseid": "" if is_legacy else number,
        "caseversion": version,
        "event_dt": fields["event_date"],
        "init_fda_dt": fields["date"],
        # A legacy report has one version, and its `receiptdate` can be years before FDA had it.
        "fda_dt": fields["date"] if is_legacy else latest_date.removesuffix("0" * 8),
        "age": "" if age is None else f"{age:f}",
        "age_cod": "YR",
        "sex": fields["sex"],
        "occp_cod": _REPORTERS.get(fields["reporter"], ""),
        "reporter_country": fields["country"],
        "wt": fields["weight_kg"],
        "wt_cod": "KG",
        "lit_ref": fields["literature_reference"],
    }
    yield "DEMO", key | demo
    for sequence, drug in enumerate(case.drugs, start=1):
        place = key | {"drug_seq": str(sequence)}
        details = {theirs: drug.get(ours, "") for theirs, ours in _DRUG_COLUMNS.items()}
        yield "DRUG", place | details | {"role_cod": _ROLES.get(drug["role"], "")}
        if drug.get("start_date"):
            yield "THER", place | {"start_dt": drug["start_date"]}
        if drug.get("indication"):
            yield "INDI", place | {"indi_pt": drug["indication"]}
    for event in case.events:
        yield "REAC", key | {"pt": event}
    outcomes = [code for name, code in _OUTCOMES.items() if fields[name] == "yes"]
    for code in outcomes or ["OT"] * (fields["serious"] == "1"):
        yield "OUTC", key | {"outc_cod": code}
