"""The page on which notes are read. It holds patient text, so it is no part of the report."""

import os
from collections.abc import Iterator
from pathlib import Path

import duckdb

from pvmart.errors import InputError
from pvmart.report.rendering import render
from pvmart.report.tables import read_rows
from pvmart.rows import Row, grouped

_MARK = b"<title>Notes to review"
_QUEUE = "from review_queue order by queue_position limit $limit"
_SAMPLE = "from review_sample where review_status = 'not reviewed' order by draw limit $limit"
_MENTIONS = f"""
    select note_id, start_offset, end_offset, concept, kind, context from note_mentions
    where kind in ('bleeding', 'drug')
        and note_id in (select note_id from ({_QUEUE}) union select note_id from ({_SAMPLE}))
    order by note_id, start_offset, end_offset desc, concept
"""


def write_review(connection: duckdb.DuckDBPyConnection, path: Path, limit: int) -> None:
    if path.exists():
        with path.open("rb") as existing:
            if _MARK not in existing.read(1000):
                raise InputError(f"{path} is not a review page. Give --review another name.")
        path.unlink()
    notes, sample, mentions = (
        read_rows(connection, query, limit=limit) for query in (_QUEUE, _SAMPLE, _MENTIONS)
    )
    by_note = grouped(mentions, "note_id")
    for note in (*notes, *sample):
        note["pieces"] = list(pieces(note["note_text"] or "", by_note[note["note_id"]]))
    [(n_queued, is_synthetic)] = connection.sql("""
        select (select count(*) from review_queue), value = 'true' from build_info
        where name = 'is_synthetic'
    """).fetchall()
    page = render(
        "review.html",
        notes=notes,
        sample=sample,
        n_queued=n_queued,
        is_synthetic=is_synthetic,
    )
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as stream:
        stream.write(page)


def pieces(text: str, mentions: list[Row]) -> Iterator[tuple[str, Row | None]]:
    """The whole text in order, each piece with the mention that it is, if any."""
    position = 0
    for mention in mentions:
        # A combination product is several mentions of the same words.
        if mention["start_offset"] >= position:
            yield text[position : mention["start_offset"]], None
            position = mention["end_offset"]
            yield text[mention["start_offset"] : position], mention
    yield text[position:], None
