"""Verdicts and decisions, each saved whole as a new file. No file is ever changed."""

import csv
import os
import threading
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from pathlib import Path

from pvmart.errors import InputError
from pvmart.spreadsheets import as_csv, undefused

Entry = dict[str, str]
_SUBFOLDER, _TIME = "workbench", "%Y%m%dT%H%M%S.%fZ"


class Journal:
    """The workbench's files in one entry of the data folder, such as `labels`."""

    def __init__(self, data_folder: Path | None, entry: str, subject: Sequence[str]) -> None:
        self._folder = data_folder and data_folder / entry / _SUBFOLDER
        self._prefix, self._subject, self._lock = (
            f"{entry}/{_SUBFOLDER}/",
            subject,
            threading.Lock(),
        )

    def entries(self, but_files: Collection[str] = ()) -> list[Entry]:
        """From the earliest to the latest."""
        paths = (path for path in self._paths() if self._prefix + path.name not in but_files)
        return [entry for path in paths if (entry := _read(path)).keys() >= set(self._subject)]

    def latest(self, but_files: Collection[str] = ()) -> dict[tuple[str, ...], Entry]:
        """The last entry on each subject, with the latest last."""
        found: dict[tuple[str, ...], Entry] = {}
        for entry in self.entries(but_files):
            found.pop(self._key(entry), None)
            found[self._key(entry)] = entry
        return found

    def add(self, entry: Mapping[str, str]) -> None:
        if self._folder is None:
            raise InputError(
                "Nothing was saved, since this warehouse's data folder is not known. "
                "Set PVMART_DATA, and run `pvmart serve` again."
            )
        with self._lock:
            # A double click, or a form that is sent again.
            if entry.items() <= self.latest().get(self._key(entry), {}).items():
                return
            name = self._next_name()
            try:
                self._write(self._folder / f"{name}.csv", as_csv([{**entry, "recorded_at": name}]))
            except OSError as error:
                raise InputError(
                    f"Nothing was saved in {self._folder}: {error.strerror}."
                ) from None

    def _key(self, entry: Mapping[str, str]) -> tuple[str, ...]:
        return tuple(entry[name] for name in self._subject)

    def _paths(self) -> list[Path]:
        return sorted(self._folder.glob("[0-9]" * 8 + "T*Z.csv")) if self._folder else []

    def _next_name(self) -> str:
        """The time, or if the clock has gone back, just after the last entry."""
        last = [
            datetime.strptime(path.stem, _TIME) + timedelta(microseconds=1)
            for path in self._paths()[-1:]
        ]
        return max([datetime.now(UTC).replace(tzinfo=None), *last]).strftime(_TIME)

    @staticmethod
    def _write(path: Path, content: bytes) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A build passes over hidden files, so it never reads half of one.
        draft = path.with_name(f".{os.getpid()}.draft")
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)


@lru_cache(2**16)
def _read(path: Path) -> Entry:
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as stream:
        row = next(csv.DictReader(stream, restval=""), {})
    return {name: undefused(value) for name, value in row.items() if name}
