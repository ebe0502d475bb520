"""Writes the report's folder without touching anything else that is in it."""

import json
from collections.abc import Iterable
from pathlib import Path

from pvmart.errors import InputError

_MANIFEST = ".pvmart_report.json"


def refuse_other_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give --output a new or empty folder.")
    if folder.exists() and any(folder.iterdir()) and not (folder / _MANIFEST).exists():
        raise InputError(f"{folder} holds other files. Give --output a new or empty folder.")


def replace_report(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Write `files`, and remove the pages of an earlier report that this one does not have."""
    manifest, written = folder / _MANIFEST, set()
    earlier = set(json.loads(manifest.read_text())["files"]) if manifest.exists() else set()

    def record(names: set[str]) -> None:
        manifest.write_text(json.dumps({"version": 1, "files": sorted(names)}, indent=1))

    for part in ("tables", "figures"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    record(earlier)
    try:
        for name, content in files:
            written.add(name)
            (folder / name).write_bytes(content)
    finally:
        record(earlier | written)
    stale = earlier - written
    for path in [*folder.glob("*.html"), *folder.glob("tables/*"), *folder.glob("figures/*")]:
        if path.relative_to(folder).as_posix() in stale:
            path.unlink()
    record(written)
