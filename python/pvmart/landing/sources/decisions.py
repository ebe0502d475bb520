"""What reviewers decided about pairs: plain tables, or review sheets as they were saved."""

import pyarrow as pa

from pvmart.landing.files import InputFile
from pvmart.landing.layout import Column, Job, Layout
from pvmart.landing.planning import Source, is_document, require_table_format

FORMAT_VERSION = "1"
STATUSES = ("open", "monitor", "validated", "refuted", "known")
DECISIONS = Layout(
    "decisions",
    (
        Column("drug", need="value"),
        Column("event", need="value"),
        Column("status", need="column", choices={name: name for name in STATUSES}, strict=True),
        Column("decided_on", "date", "column", strict=True),
        Column("reviewer"),
        Column("comment"),
        Column("dataset"),
        Column("recorded_at"),
        Column("data_through", "date", strict=True),
        Column("n_both", "integer", strict=True),
        Column("n_fatal", "integer", strict=True),
        Column("ic_lower", "number"),
        # A file with no version is of version 1.
        Column("format_version", choices={FORMAT_VERSION: FORMAT_VERSION}, strict=True),
    ),
    constants=(pa.field("source_file", pa.string()),),
    all_or_nothing=True,
    guards_formulas=True,
)


def _job(file: InputFile) -> Job:
    """Files of one name are all read, since none may stand in for another."""
    if is_document(file):
        return Job(file)
    require_table_format(file)
    return Job(file, DECISIONS, {"source_file": file.label})


SOURCE = Source([DECISIONS], lambda files: list(map(_job, files)), holds_data=False)
