"""How well the queue does with no labels, on the labelled notes in PVMART_LABELLED_NOTES.

The CSV has `note_id`, `text` and `label`. It may have `kind`, and `major` (1 or 0).
"""

import csv
import os
import shutil
import sys
from collections import Counter
from pathlib import Path

import duckdb
import pyarrow as pa

from benchmarks.harness import WORK, time_dbt
from pvmart.simulate.writing import write_table

FIRST = 25


def _read_notes() -> dict[str, dict[str, str]]:
    default = Path(os.environ.get("PVMART_TEST_DATA", "")) / "data/notes/hard_notes.csv"
    path = Path(os.environ.get("PVMART_LABELLED_NOTES") or default)
    if not path.is_file():
        sys.exit(f"{path} is not a file. Name a CSV of labelled notes in PVMART_LABELLED_NOTES.")
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return {row["note_id"]: row for row in csv.DictReader(stream)}


def _queue(notes: dict[str, dict[str, str]]) -> dict[str, bool]:
    """The queued notes in order, each with whether pvmart takes it for major."""
    folder = WORK / "note_accuracy"
    shutil.rmtree(folder / "notes", ignore_errors=True)
    texts = {"note_id": list(notes), "text": [note["text"] for note in notes.values()]}
    write_table(folder / "notes/notes.csv", pa.table(texts))
    time_dbt(folder, "run", "--select", "+review_queue")
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as connection:
        query = "select note_id, is_major from review_queue order by queue_position"
        return dict(connection.sql(query).fetchall())


def _show(name: str, part: int, whole: int) -> None:
    print(f"{name:<58}{part:4} of {whole:<4} {part / whole if whole else float('nan'):.1%}")


def run() -> None:
    notes = _read_notes()
    queue = _queue(notes)
    bleeds = {note_id for note_id, note in notes.items() if note["label"] == "1"}
    _show("Sensitivity", len(bleeds & queue.keys()), len(bleeds))
    _show("PPV", len(bleeds & queue.keys()), len(queue))

    first = list(queue)[:FIRST]
    column = next((c for c in ("major", "is_major") if c in next(iter(notes.values()))), None)
    major = {i for i in bleeds if (notes[i][column] == "1" if column else queue.get(i))}
    judge = "as labelled" if column else "by pvmart's own grading"
    _show(f"Major bleeds in the first {FIRST}, {judge}", len(major.intersection(first)), len(first))
    print(f"Major bleeds in all, {judge}: {len(major)}")
    for name, wrong in (("Missed", bleeds - queue.keys()), ("False", queue.keys() - bleeds)):
        kinds = Counter(notes[note_id].get("kind") for note_id in sorted(wrong))
        print(f"{name}: {' '.join(sorted(wrong)) or 'none'} {dict(kinds) or ''}")
