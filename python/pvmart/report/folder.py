"""Writes the report's folder without touching anything else that is in it."""

import json
from collections.abc import Mapping
from pathlib import Path

from pvmart.errors import InputError

_MANIFEST = ".pvmart_report.json"


def refuse_other_folder(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / _MANIFEST).exists():
        raise InputError(f"{folder} holds other files. Give --output a new or empty folder.")


def replace_report(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write `files`, and remove the pages of an earlier report that this one does not have."""
    manifest = folder / _MANIFEST
    earlier = set(json.loads(manifest.read_text())["files"]) if manifest.exists() else set()
    for part in ("tables", "figures"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for path in [*folder.glob("*.html"), *folder.glob("tables/*"), *folder.glob("figures/*")]:
        name = path.relative_to(folder).as_posix()
        if name in earlier and name not in files:
            path.unlink()
    manifest.write_text(json.dumps({"version": 1, "files": sorted(files)}, indent=1))
    for name, content in files.items():
        (folder / name).write_bytes(content)
