"""Users' own report files, with one row per report, drug and event."""

import re
import string
from collections import defaultdict
from pathlib import PurePosixPath

import pyarrow as pa

from pvmart.errors import InputError
from pvmart.landing.files import InputFile
from pvmart.landing.layout import Column, Job, Layout, fold
from pvmart.landing.missing import PLACEHOLDERS, UNKNOWNS
from pvmart.landing.planning import Source, is_document, refuse_twins, require_table_format
from pvmart.landing.values import parse_flag, parse_number

_ROLES = {
    **dict.fromkeys(["ps", "primarysuspect", "primary", "s", "suspect", "suspected"], "PS"),
    **dict.fromkeys(["ss", "secondarysuspect", "secondary"], "SS"),
    **dict.fromkeys(["i", "interacting"], "I"),
    **dict.fromkeys(["c", "concomitant"], "C"),
    **dict.fromkeys(["dn", "notadministered", "drugnotadministered"], "DN"),
}
_UNITS_IN_A_YEAR = {
    **dict.fromkeys(["", "y", "yo", "yr", "year", "yearsold"], 1),
    **dict.fromkeys(["mo", "mon", "mth", "month"], 12),
    **dict.fromkeys(["w", "wk", "week"], 365.25 / 7),
    **dict.fromkeys(["d", "dy", "day"], 365.25),
}
_SERIOUSNESS = {"serious": True, "nonserious": False, "notserious": False}


def _parse_age(text: str) -> float | None:
    digits = text.rstrip(string.ascii_letters + " ./")
    number = parse_number(digits)
    units = _UNITS_IN_A_YEAR.get(re.sub(r"(?<=.)s$", "", fold(text[len(digits) :])))
    return number / units if number is not None and units else None


def _parse_seriousness(text: str) -> bool | None:
    return _SERIOUSNESS.get(fold(text), parse_flag(text))


LAYOUT = Layout(
    "flat_reports",
    (
        Column("report_id", need="value"),
        Column("drug", need="column", missing=PLACEHOLDERS),
        Column("event", need="column", missing=PLACEHOLDERS),
        Column("role", aliases=("drug_role", "role_cod"), choices=_ROLES, strict=True),
        Column("date", "partial_date", aliases=("received_date", "date_received")),
        Column("age", "number", aliases=("age_years",), parser=_parse_age),
        Column("sex", aliases=("gender",), missing=UNKNOWNS),
        Column("country", may_hold_na=True),
        Column("reporter", missing=PLACEHOLDERS),
        Column("report_type", missing=PLACEHOLDERS),
        *(Column(name, missing=PLACEHOLDERS) for name in ("route", "dose", "form")),
        Column("fatal", "flag"),
        Column("serious", "flag", parser=_parse_seriousness),
    ),
    constants=(pa.field("dataset", pa.string()),),
    extras_key="report_id",
)


def _dataset(file: InputFile) -> str:
    """The name of the file, or of the folder of parts that it is in."""
    parts = PurePosixPath(file.label).parts
    is_part = len(parts) > 2 and not parts[1].lower().endswith(".zip")
    dataset = parts[1] if is_part else parts[-1][: len(file.name.stem)]
    check_dataset_name(file.label, dataset)
    return dataset


def check_dataset_name(label: str, dataset: str) -> None:
    if dataset.lower() in ("faers", "vaers") or dataset.lower().startswith("ehr_"):
        raise InputError(f"{label} is named after the built-in dataset {dataset}. Rename it.")


def _plan(files: list[InputFile]) -> list[Job]:
    jobs = [Job(file) for file in files if is_document(file)]
    by_dataset = defaultdict(list)
    for file in files:
        if not is_document(file):
            require_table_format(file)
            by_dataset[_dataset(file).lower()].append(file)
            jobs.append(Job(file, LAYOUT, {"dataset": _dataset(file)}))
    for parts in by_dataset.values():
        refuse_twins(parts)
    return jobs


SOURCE = Source([LAYOUT], _plan)
