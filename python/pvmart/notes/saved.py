"""Keeps trained models as JSON files in the data folder. A file is never changed once written."""

import json
import os
from pathlib import Path
from typing import Any

from pvmart.errors import InputError

FOLDER = "note_models"
FORMAT, FORMAT_VERSION = "pvmart note models", 1
_NEEDED = (
    *("trained_at", "fingerprint", "is_synthetic", "n_training_notes", "default_model"),
    *("strategies", "cross_validation", "test", "classifiers"),
)
Saved = dict[str, Any]


def read_saved(data_folder: Path) -> dict[str, Saved]:
    """Each saved file's content under its name, oldest first."""
    paths = sorted(p for p in (data_folder / FOLDER).glob("*.json") if not p.name.startswith("."))
    found = {path.name: _read(path) for path in paths}
    return dict(sorted(found.items(), key=lambda item: item[1]["trained_at"]))


def save(data_folder: Path, models: Saved) -> str:
    name = f"bleeding-{models['trained_at'][:10]}-{models['fingerprint'][:12]}.json"
    path = data_folder / FOLDER / name
    path.parent.mkdir(exist_ok=True)
    unfinished = path.with_name(f".{os.getpid()}.part")
    content = {"format": FORMAT, "format_version": FORMAT_VERSION, **models}
    unfinished.write_text(json.dumps(content, separators=(",", ":")), encoding="utf-8")
    unfinished.replace(path)
    return name


def _read(path: Path) -> Saved:
    label = f"{FOLDER}/{path.name}"
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, OSError):
        raise InputError(f"{label} cannot be read as JSON. Restore it, or move it away.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f"{label} is not a saved model. Move it out of {FOLDER}/.")
    if content.get("format_version") != FORMAT_VERSION:
        raise InputError(f"{label} was saved by a later pvmart. Upgrade, or move the file away.")
    if missing := [key for key in _NEEDED if key not in content]:
        raise InputError(f"{label} lacks {', '.join(missing)}. Restore it, or move it away.")
    return content
