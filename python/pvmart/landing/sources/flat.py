"""Users' own reports: tables with a row per report, drug and event, and databases' exports."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

import pyarrow as pa

from pvmart.errors import InputError
from pvmart.landing.exports.case import case_rows
from pvmart.landing.exports.listings import read_listing
from pvmart.landing.exports.markup import read_markup
from pvmart.landing.files import MARKUP_SUFFIXES, InputFile
from pvmart.landing.header import MissingColumnsError
from pvmart.landing.layout import Column, Job, Layout, Rows
from pvmart.landing.missing import UNKNOWNS
from pvmart.landing.planning import Source, is_document, refuse_twins, require_table_format
from pvmart.landing.report_values import (
    parse_age,
    parse_outcome,
    parse_version,
    parse_weight,
    prepare_reports,
)
from pvmart.landing.tables import read_table

# The numbers are E2B's. A program may have written 1 as 1.0, which folds to 10.
_ROLES = {
    **dict.fromkeys(["ps", "primarysuspect", "primary", "s", "suspect", "suspected"], "PS"),
    **dict.fromkeys(["1", "10"], "PS"),
    **dict.fromkeys(["ss", "secondarysuspect", "secondary"], "SS"),
    **dict.fromkeys(["i", "interacting", "3", "30"], "I"),
    **dict.fromkeys(["c", "concomitant", "2", "20"], "C"),
    **dict.fromkeys(["dn", "notadministered", "drugnotadministered", "4", "40"], "DN"),
}
_NARRATIVES = ("case_narrative", "narrative_text", "narrativeincludeclinical", "symptom_text")
_EXPORTED_TEXT = ("version_order", "substances", "lot", "dechallenge", "rechallenge")
_EXPORTED_FLAGS = ("nullified", "life_threatening", "hospitalized", "disabling")


def _read(file: InputFile, layout: Layout) -> Iterator[Rows]:
    """Tell the kind of file from its content."""
    if cases := read_markup(file):
        yield from case_rows(file.label, enumerate(cases, start=1), layout.keeps_narratives)
        return
    try:
        yield from read_table(file, layout)
    except MissingColumnsError as not_flat:
        try:
            yield from case_rows(file.label, read_listing(file, layout), narratives=False)
        except MissingColumnsError:
            raise not_flat from None


LAYOUT = Layout(
    "flat_reports",
    (
        Column("report_id", need="value"),
        Column("drug", need="column"),
        Column("event", need="column"),
        Column("role", aliases=("drug_role", "role_cod"), choices=_ROLES, strict=True),
        Column(
            "version", aliases=("case_version", "report_version"), strict=True, parser=parse_version
        ),
        Column("date", "partial_date", aliases=("received_date", "date_received")),
        Column("event_date", "partial_date"),
        Column("age", "number", aliases=("age_years",), parser=parse_age),
        Column("age_unit", aliases=("age_units", "age_cod")),
        Column("sex", aliases=("gender",), missing=UNKNOWNS),
        Column("weight_kg", "number", parser=parse_weight),
        Column("country", may_hold_na=True),
        *map(Column, ("reporter", "report_type", "sender", "literature_reference")),
        *(Column(name, missing=UNKNOWNS) for name in ("route", "dose", "form")),
        Column("indication"),
        Column("fatal", "flag", parser=parse_outcome),
        Column("serious", "flag", parser=parse_outcome),
        Column("narrative", aliases=_NARRATIVES, is_narrative=True),
        *(Column(name, is_internal=True) for name in _EXPORTED_TEXT),
        *(Column(name, "flag", is_internal=True) for name in _EXPORTED_FLAGS),
        *(Column(name, "partial_date", is_internal=True) for name in ("start_date", "birth_date")),
    ),
    constants=(pa.field("dataset", pa.string()),),
    extras_key=("report_id", "version", "version_order"),
    recogniser=_read,
    prepare=prepare_reports,
)


def _dataset(file: InputFile, zipped_names: set[str]) -> str:
    """The name of the file, or of the folder or zip of parts that it is in."""
    parts = PurePosixPath(file.label).parts
    dataset = parts[-1][: len(file.name.stem)]
    if len(parts) > 2 and not parts[1].lower().endswith(".zip"):
        dataset = parts[1]
    elif len(zipped_names) > 1:
        # Tables with unlike names are datasets that were sent together, and are never pooled.
        kinds = {re.sub(r"part.*|q\d|[\d\W_]+", "", name.lower()) for name in zipped_names}
        if len(kinds) == 1 or file.name.suffix in MARKUP_SUFFIXES:
            dataset = parts[1][: -len(".zip")]
        elif len(parts) > 3:
            dataset = parts[2]
    check_dataset_name(file.label, dataset)
    return dataset


def check_dataset_name(label: str, dataset: str) -> None:
    if dataset.lower() in ("faers", "vaers") or dataset.lower().startswith("ehr_"):
        raise InputError(f"{label} is named after the built-in dataset {dataset}. Rename it.")


def _plan(files: list[InputFile]) -> list[Job]:
    jobs = [Job(file) for file in files if is_document(file)]
    files = [file for file in files if not is_document(file)]
    zipped, by_dataset = defaultdict(set), defaultdict(list)
    for file in files:
        if file.member:
            zipped[file.path].add(file.member.filename)
    for file in files:
        if file.name.suffix not in MARKUP_SUFFIXES:
            require_table_format(file)
        dataset = _dataset(file, zipped[file.path])
        by_dataset[dataset.lower()].append(file)
        jobs.append(Job(file, LAYOUT, {"dataset": dataset}))
    for parts in by_dataset.values():
        refuse_twins(parts, allow_parts=True)
    return jobs


SOURCE = Source([LAYOUT], _plan)
