"""`definitions/files.yml`: how the user says that particular files are to be read."""

from dataclasses import replace
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import Any

from pvmart.errors import InputError
from pvmart.landing.dates import DATE_ORDERS
from pvmart.landing.files import InputFile
from pvmart.landing.layout import Job
from pvmart.landing.planning import refuse_twins
from pvmart.landing.yaml_text import read_yaml

STATUS = "settings"
_FLAGS = ("true", "false", "yes", "no")
_CHOICES = {
    "date_order": DATE_ORDERS,
    "quotes": ("standard", "none"),
    "ignore": _FLAGS,
    "narratives": _FLAGS,
}
_KEYS = ("columns", "encoding", "list_separator", *_CHOICES)


class FileSettings:
    """Entries apply in order, so a later pattern overrides an earlier one."""

    def __init__(self, files: list[InputFile]) -> None:
        """Takes every file of the data folder."""
        names = ("definitions/files.yml", "definitions/files.yaml")
        self.files = [file for file in files if file.label.lower() in names]
        refuse_twins(self.files)
        self._label = self.files[0].label if self.files else names[0]
        self._entries = (read_yaml(self.files[0]) if self.files else None) or {}
        if not isinstance(self._entries, dict):
            raise InputError(f"{self._label} must list files, each with its settings.")
        for pattern, entry in self._entries.items():
            self._check(pattern, entry)
            # A misspelled name would otherwise leave its settings unapplied.
            if "ignore" not in entry and not any(_matches(pattern, file) for file in files):
                raise InputError(f"{self._label}: no file matches {pattern}.")

    def ignores(self, file: InputFile) -> bool:
        return _is_on(self._of(file).get("ignore"))

    def apply(self, job: Job) -> Job:
        if not job.layout or not (entry := self._of(job.file)):
            return job
        names = [column.name for column in job.layout.columns if not column.is_internal]
        if unknown := [name for name in entry["columns"] if name not in names]:
            raise InputError(
                f"{self._label}: {job.file.label} cannot have a column {unknown[0]}. Write "
                f"pvmart's name first, then yours. Its names are: {', '.join(names)}."
            )
        quotes = entry.get("quotes", "").lower()
        layout = replace(
            job.layout,
            renames=tuple(entry["columns"].items()),
            encoding=entry.get("encoding", job.layout.encoding),
            date_order=entry.get("date_order", "").lower() or job.layout.date_order,
            list_separator=entry.get("list_separator"),
            quoted=job.layout.quoted and quotes != "none",
            trusts_quotes=quotes == "standard",
            keeps_narratives=_is_on(entry.get("narratives")),
        )
        return replace(job, layout=layout)

    def _of(self, file: InputFile) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for pattern, entry in self._entries.items():
            if _matches(pattern, file):
                merged |= entry | {"columns": merged.get("columns", {}) | entry.get("columns", {})}
        return merged

    def _check(self, pattern: str, entry: Any) -> None:
        place = f"{self._label}: {pattern}"
        if not isinstance(entry, dict):
            raise InputError(f"{place} must have settings under it, such as `ignore: true`.")
        for key, value in entry.items():
            if key not in _KEYS:
                [nearest] = get_close_matches(key, _KEYS, n=1, cutoff=0)
                raise InputError(f"{place} has no setting {key}. The nearest is {nearest}.")
            if key == "columns":
                names = list(value.values()) if isinstance(value, dict) else [None]
                if not all(name and isinstance(name, str) for name in names):
                    raise InputError(f"{place}: columns must be lines like `report_id: Case No`.")
                if len(set(names)) < len(names):
                    raise InputError(f"{place}: columns gives one of your columns two meanings.")
            elif not value or not isinstance(value, str):
                raise InputError(f"{place}: {key} must be one value. Put punctuation in quotes.")
            elif key in _CHOICES and value.lower() not in _CHOICES[key]:
                raise InputError(f"{place}: {key} must be one of {', '.join(_CHOICES[key])}.")
        try:
            "".encode(entry.get("encoding", "utf-8"))
        except (LookupError, ValueError):
            raise InputError(f"{place}: there is no encoding {entry['encoding']}.") from None


def _is_on(value: str | None) -> bool:
    return (value or "").lower() in ("true", "yes")


def _matches(pattern: str, file: InputFile) -> bool:
    """A pattern names a file by its path or its name, or names a folder or zip that holds it."""
    pattern, path = pattern.lower().replace("\\", "/").strip("/"), PurePosixPath(file.label.lower())
    names = [path.name, *map(str, [path, *path.parents[:-1]])]
    return any(name == pattern or fnmatchcase(name, pattern) for name in names)
