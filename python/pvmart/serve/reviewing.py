"""What reviewers record in the workbench, and which of it the last build has yet to read."""

import os
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Any

from pvmart.errors import InputError
from pvmart.landing.missing import PLACEHOLDERS
from pvmart.landing.sources.decisions import FORMAT_VERSION
from pvmart.landing.sources.notes import WITHDRAWN
from pvmart.pages.source import Source
from pvmart.project import folder_beside_demo
from pvmart.serve.journal import Entry, Journal
from pvmart.warehouse import warehouse_path

STATUS_MEANINGS = {
    "open": "assess it",
    "monitor": "keep following it",
    "validated": "a real concern",
    "refuted": "close it",
    "known": "close it",
}
_RECENT = 4
# The figures as they stood, each with what reads it.
_FIGURES: dict[str, Any] = {
    "data_through": date.fromisoformat,
    "n_both": int,
    "n_fatal": int,
    "ic_lower": float,
}


class Reviewing:
    def __init__(self, warehouse: Path, is_demo: bool) -> None:
        folder = folder_beside_demo(warehouse) if is_demo else _data_folder(warehouse)
        self._verdicts = Journal(folder, "labels", ["note_id", "reviewer"])
        self._decisions = Journal(folder, "decisions", ["dataset", "drug", "event"])
        entries = self._verdicts.entries()[-1:] + self._decisions.entries()[-1:]
        self.last_reviewer = max(
            entries, key=lambda entry: entry.get("recorded_at", ""), default={}
        ).get("reviewer")

    def add_verdict(self, form: Mapping[str, str]) -> None:
        entry = self._read(form, ["note_id", "label", "reviewer"], ["drug", "comment"])
        if entry["label"] not in ("1", "0", "unsure", WITHDRAWN):
            raise InputError("Nothing was saved: a verdict is yes, no or unsure.")
        self._verdicts.add(entry | {"reviewed_on": str(date.today()), "format_version": "1"})

    def add_decision(self, form: Mapping[str, str]) -> None:
        entry = self._read(
            form, ["dataset", "drug", "event", "status", "reviewer"], ["comment", *_FIGURES]
        )
        # A file that the build cannot read would stop every build.
        if entry["status"] not in STATUS_MEANINGS:
            raise InputError(f"Nothing was saved: a status is one of {', '.join(STATUS_MEANINGS)}.")
        try:
            entry |= {
                name: str(read(entry[name])) for name, read in _FIGURES.items() if entry[name]
            }
        except ValueError:
            raise InputError("Nothing was saved: the pair's figures cannot be read.") from None
        self._decisions.add(
            entry | {"decided_on": str(date.today()), "format_version": FORMAT_VERSION}
        )

    def judged(self, source: Source) -> set[str]:
        """The notes with a verdict that the build has not read."""
        unread = self._verdicts.latest(but_files=source.files).values()
        return {entry["note_id"] for entry in unread if entry["label"] != WITHDRAWN}

    def for_notes(self, source: Source) -> dict[str, Any]:
        latest = list(self._verdicts.latest().values())
        own = [
            entry
            for entry in latest
            if entry["label"] != WITHDRAWN and entry["reviewer"] == self.last_reviewer
        ]
        undone = {
            entry["note_id"]
            for entry in self._verdicts.latest(but_files=source.files).values()
            if entry["label"] == WITHDRAWN
        }
        labelled = source.ask("select note_id from screened_notes where label is not null")
        n_returning = len(undone.intersection(labelled.table["note_id"].to_pylist()))
        return {"recent": own[: -_RECENT - 1 : -1], "n_returning": n_returning}

    def unread_decisions(self, source: Source) -> dict[tuple[str, ...], Entry]:
        return self._decisions.latest(but_files=source.files)

    def _read(self, form: Mapping[str, str], needed: list[str], optional: list[str]) -> Entry:
        entry = {name: form.get(name, "").replace("\0", "").strip() for name in needed + optional}
        entry |= {name: " ".join(entry[name].split()) for name in ("comment", "reviewer")}
        if lacking := [name for name in needed if not entry[name]]:
            raise InputError(f"Nothing was saved: the {lacking[0].replace('_', ' ')} is missing.")
        if entry["reviewer"].lower() in map(str.lower, PLACEHOLDERS):
            raise InputError(f"Nothing was saved: “{entry['reviewer']}” would be read as no name.")
        self.last_reviewer = entry["reviewer"]
        return entry


def _data_folder(warehouse: Path) -> Path | None:
    if os.environ.get("PVMART_DATA") and warehouse.resolve() == warehouse_path().resolve():
        return Path(os.environ["PVMART_DATA"])
    return warehouse.parent if warehouse.name == "pvmart.duckdb" else None
