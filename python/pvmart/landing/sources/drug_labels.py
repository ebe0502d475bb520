"""What is already known: drugs' labels, OnSIDES, and EMA's important medical events."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from pvmart.errors import InputError
from pvmart.landing.files import InputFile
from pvmart.landing.layout import Column, Job, Layout, Rows
from pvmart.landing.planning import Source
from pvmart.review.label_files import read_label


def _read(file: InputFile) -> Iterator[Rows]:
    drug, sections = read_label(file)
    names, texts = zip(*sections, strict=True)
    table = pa.table({"drug": [drug] * len(names), "section": names, "text": texts})
    yield Rows(table, np.arange(len(names)))


LABEL_SECTIONS = Layout(
    "label_sections",
    (Column("drug", need="value"), Column("section"), Column("text", "prose")),
    constants=(pa.field("source_file", pa.string()),),
    all_or_nothing=True,
    reader=_read,
)


def _job(file: InputFile) -> Job:
    # DailyMed's zips hold a label's images beside it.
    is_image = file.name.suffix in (".jpg", ".jpeg", ".png", ".gif")
    if is_image or file.name.stem == "readme" or file.name.suffix == ".example":
        return Job(file)
    if file.name.suffix not in (".xml", ".txt"):
        raise InputError(f"{file.label} is not a label. Save it as SPL XML, or as DRUG.txt.")
    return Job(file, LABEL_SECTIONS, {"source_file": file.label})


SOURCE = Source([LABEL_SECTIONS], lambda files: list(map(_job, files)), holds_data=False)


def _onsides(name: str, *columns: str) -> Layout:
    return Layout(f"onsides_{name}", tuple(Column(each, need="column") for each in columns))


_ONSIDES = {
    "product_adverse_effect": _onsides(
        "effects", "product_label_id", "label_section", "effect_meddra_id"
    ),
    "vocab_meddra_adverse_effect": _onsides("terms", "meddra_id", "meddra_name"),
    "product_to_rxnorm": _onsides("label_products", "label_id", "rxnorm_product_id"),
    "vocab_rxnorm_ingredient_to_product": _onsides(
        "product_ingredients", "product_id", "ingredient_id"
    ),
    "vocab_rxnorm_ingredient": _onsides(
        "ingredients", "rxnorm_id", "rxnorm_name", "rxnorm_term_type"
    ),
}
# EMA's workbook has a second sheet, of deleted terms, whose column is `Term`.
_IMPORTANT_EVENTS = Layout(
    "important_events",
    (Column("pt_name", need="column", aliases=("pt", "preferred term", "event")),),
)
VOCABULARIES = [*_ONSIDES.values(), _IMPORTANT_EVENTS]


def vocabulary_layout(file: InputFile) -> Layout | None:
    if {"ime", "important"} & set(re.split(r"[^a-z]+", file.name.stem)):
        return _IMPORTANT_EVENTS
    return _ONSIDES.get(file.name.stem)


def require_whole_onsides(jobs: list[Job]) -> None:
    found = {job.file.name.stem: job.file for job in jobs if job.layout in _ONSIDES.values()}
    if found and (missing := sorted(_ONSIDES.keys() - found.keys())):
        label = next(iter(found.values())).label
        raise InputError(f"{label} is part of OnSIDES, which also needs: {', '.join(missing)}.")
