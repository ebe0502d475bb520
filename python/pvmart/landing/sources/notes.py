"""Clinical notes, and the labels that reviewers give them."""

import pyarrow as pa

from pvmart.landing.files import InputFile
from pvmart.landing.layout import Column, Job, Layout
from pvmart.landing.missing import PLACEHOLDERS
from pvmart.landing.planning import Source, is_document, refuse_twins, require_table_format
from pvmart.landing.values import parse_flag

MAX_NOTE_CHARACTERS = 200_000
WITHDRAWN = "withdrawn"
NOTE_ID = Column("note_id", need="value")
_SPLITS = {
    **dict.fromkeys(["train", "training", "dev", "validation"], "train"),
    **dict.fromkeys(["test", "testing"], "test"),
}


_UNSURE = ("unsure", "uncertain", "unclear", "undecided", "maybe", "possible", "not sure", "?")


def _read_label(text: str) -> int | None:
    """1 or 0, or -1 for a reviewer who could not tell."""
    if text.lower() in _UNSURE:
        return -1
    flag = parse_flag(text)
    return None if flag is None else int(flag)


def _read_verdict(text: str) -> int | None:
    """The same, or -2 for an entry that takes back the reviewer's earlier verdict."""
    return -2 if text.lower() == WITHDRAWN else _read_label(text)


def note_text(name: str, *aliases: str) -> Column:
    return Column(name, "prose", "column", aliases, max_length=MAX_NOTE_CHARACTERS)


NOTES = Layout(
    "notes",
    (
        NOTE_ID,
        note_text("text", "note_text"),
        Column("patient_id", aliases=("person_id", "patid"), missing=PLACEHOLDERS),
        Column("visit_id", aliases=("visit_occurrence_id",), missing=PLACEHOLDERS),
        Column("date", "date", aliases=("note_date",)),
        Column("label", "integer", strict=True, parser=_read_label),
        Column("split", choices=_SPLITS, strict=True),
    ),
)
LABELS = Layout(
    "note_labels",
    (
        NOTE_ID,
        Column("label", "integer", "column", strict=True, parser=_read_verdict),
        Column("reviewer", aliases=("reviewed_by",)),
        Column("drug", aliases=("suspect_drug",)),
        Column("comment", aliases=("comments",)),
        Column("reviewed_on", "date", aliases=("reviewed_at", "review_date"), strict=True),
        # A file with no version is of version 1.
        Column("format_version", choices={"1": "1"}, strict=True),
    ),
    constants=(pa.field("source_file", pa.string()),),
    all_or_nothing=True,
    guards_formulas=True,
)


def _source(layout: Layout, holds_data: bool) -> Source:
    def plan(files: list[InputFile]) -> list[Job]:
        tables = [file for file in files if not is_document(file)]
        for file in tables:
            require_table_format(file)
        refuse_twins(tables, allow_parts=True)
        return [
            Job(file, layout, {"source_file": file.label}) if file in tables else Job(file)
            for file in files
        ]

    return Source([layout], plan, holds_data)


SOURCE = _source(NOTES, holds_data=True)
LABELS_SOURCE = _source(LABELS, holds_data=False)
