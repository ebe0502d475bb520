"""Notes to read, with the deciding words marked. These pages hold patient text."""

from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from pvmart.pages import words
from pvmart.pages.answers import Answer, literal
from pvmart.pages.evidence import NOTE_SCREEN
from pvmart.pages.parts import Column, Custom, Link, Page, Part, Section, Table
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.rows import Row, grouped

_LISTS = {
    "": ("The queue", "review_queue", "true", "queue_position"),
    "sample": (
        "A random sample of the rest",
        "review_sample",
        "review_status = 'not reviewed'",
        "draw",
    ),
}
_SEVERITY = ("hemoglobin", "inr", "raised inr", "transfusion", "anticoagulant reversal", "shock")
_WHY_SAMPLE = "Label these in order, and review_misses estimates how many bleeds the queue misses."


def queue_page(source: Source, view: View, judged: set[str]) -> Page:
    """`judged` has the notes with a verdict that the build has yet to read."""
    tab = view.tab if view.tab in _LISTS else ""
    left = _listed(source, tab).only(~pc.field("note_id").isin(pa.array(judged, pa.string())))
    ids = left.table["note_id"].to_pylist()
    parts: list[Part] = []
    if ids:
        place = ids.index(view.item) if view.item in ids else 0
        [note] = _in_full(source, tab, ids[place : place + 1])
        steps = {
            key: view.but(item=ids[(place + step) % len(ids)])
            for key, step in [("previous", -1), ("next", 1)]
        }
        parts.append(
            Custom(
                kind="note",
                content={"note": note, "steps": steps, "place": f"{place + 1:,} of {len(ids):,}"},
            )
        )
    parts.append(Custom(kind="verdicts", content={}))
    if ids:
        columns = [
            Column("Note", "note_id", link=lambda row: view.but(item=row["note_id"])),
            Column("Date", "note_date", "date"),
        ]
        if not tab:
            columns += [
                Column("Major", "is_major"),
                Column("Site", "bleeding_site"),
                Column("Drugs", "drugs"),
                Column("Why", "reasons", "list"),
            ]
        parts.append(Table(title="Still to read", answers=[left], columns=columns, length=15))
    if tab:
        lead = f"{words.counted(len(ids), 'note')} from outside the queue are left. {_WHY_SAMPLE}"
    else:
        n_major = left.count_true("is_major")
        lead = (
            f"{words.counted(len(ids), 'note')} to read. The {n_major:,} that may be major bleeds "
            "come first."
        )
    tabs = [Link(name, View("queue", tab=key)) for key, (name, *_) in _LISTS.items()]
    lead = lead if ids else "No note is left to read here."
    return Page("Notes to review", [Section("", lead, parts)], notes=[NOTE_SCREEN], tabs=tabs)


def whole_queue_page(source: Source, limit: int) -> Page:
    """The first notes of both lists on one page, to save or print."""
    sections = []
    for tab, (title, *_) in _LISTS.items():
        ids = _listed(source, tab).table["note_id"].to_pylist()
        notes = _in_full(source, tab, ids[:limit]) if ids else []
        parts = [
            Custom(kind="note", content={"note": note, "steps": None, "place": f"{n:,}"})
            for n, note in enumerate(notes, 1)
        ]
        lead = f"The first {len(notes):,} of the {words.counted(len(ids), 'note')}"
        lead += (
            f" in the sample that have no label. {_WHY_SAMPLE}"
            if tab
            else " in the queue, major bleeds first."
        )
        sections.append(Section(title, lead, parts))
    private = (
        "This page holds note text and patient ids. Keep it as you keep the records themselves."
    )
    return Page("Notes to review", sections, notes=[private, NOTE_SCREEN])


def _listed(source: Source, tab: str) -> Answer:
    _, table, condition, order = _LISTS[tab]
    columns = "note_id, note_date" + ("" if tab else ", is_major, bleeding_site, drugs, reasons")
    return source.ask(f"select {columns} from {table} where {condition} order by {order}")


def _in_full(source: Source, tab: str, ids: Sequence[str]) -> list[Row]:
    _, table, _, order = _LISTS[tab]
    chosen = f"note_id in ({', '.join(map(literal, ids))})"
    notes = source.ask(f"from {table} where {chosen} order by {order}")
    mentions = source.ask(f"""
        select note_id, start_offset, end_offset, concept, kind, context from note_mentions
        where (kind = 'bleeding' or drug_class is not null or concept in {_SEVERITY}) and {chosen}
        order by note_id, start_offset, end_offset desc, concept
    """)
    by_note = grouped(mentions, "note_id")
    return [
        note | {"pieces": list(pieces(note["note_text"] or "", by_note[note["note_id"]]))}
        for note in notes
    ]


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
