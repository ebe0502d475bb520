"""Checks and lands a whole data folder."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pyarrow as pa

from pvmart.errors import InputError
from pvmart.landing.dates import DATE_ORDERS
from pvmart.landing.files import find_files
from pvmart.landing.layout import Job
from pvmart.landing.parse import Tally
from pvmart.landing.planning import is_document
from pvmart.landing.sources import SOURCES
from pvmart.landing.store import Store
from pvmart.landing.supplied import describe_supplied
from pvmart.simulate.demo import ensure_demo

_COUNTS = ("size_bytes", "rows_loaded", "rows_rejected", "rows_repaired", "values_unreadable")
AUDIT_SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("file", "input_table", "status", "checksum", "plan")]
    + [(name, pa.int64()) for name in _COUNTS]
)


def land_inputs(settings: Mapping[str, Any]) -> pa.Table:
    """Land the inputs that a row of `input_settings` describes, and give one row per file."""
    work_folder, date_order = Path(settings["work_folder"]), settings["date_order"]
    if date_order not in ("auto", *DATE_ORDERS):
        raise InputError(f"The var date_order must be auto, {', '.join(DATE_ORDERS)}.")
    supplied = describe_supplied(json.loads(settings["supplied_tables"]))
    if not (settings["is_synthetic"] or settings["data_folder"] or supplied):
        raise InputError("pvmart has no input. Set PVMART_DATA, or the var input_tables.")
    try:
        jobs = []
        if settings["is_synthetic"]:
            jobs = find_jobs(ensure_demo(work_folder / "synthetic_data"))
        elif settings["data_folder"]:
            jobs = find_jobs(Path(settings["data_folder"]), bool(supplied))
        files = land(jobs, work_folder, date_order)
    except OSError as error:
        raise InputError(f"The inputs could not be landed in {work_folder}: {error}") from None
    return pa.concat_tables([files, pa.Table.from_pylist(supplied, AUDIT_SCHEMA)])


def find_jobs(data_folder: Path, has_input_tables: bool = False) -> list[Job]:
    if not data_folder.is_dir():
        raise InputError(f"PVMART_DATA names {data_folder}, which is not a folder.")
    found = {entry: files for entry in SOURCES if (files := find_files(data_folder, entry))}
    filled = [entry for entry, files in found.items() if not all(map(is_document, files))]
    for entry in filled:
        if rival := next((name for name in SOURCES[entry].rivals if name in filled), None):
            raise InputError(
                f"{data_folder} has both {rival}/ and {entry}/, whose patients cannot be told "
                "apart. Give each its own data folder."
            )
    jobs = {entry: SOURCES[entry].plan(files) for entry, files in found.items()}
    data_entries = [entry for entry, source in SOURCES.items() if source.holds_data]
    if not has_input_tables and not any(
        job.layout for e in data_entries for job in jobs.get(e, [])
    ):
        looked_for = ", ".join(f"{entry}/" for entry in data_entries)
        raise InputError(f"{data_folder} holds no data. Looked for files in: {looked_for}.")
    return [job for planned in jobs.values() for job in planned]


def land(jobs: list[Job], work_folder: Path, date_order: str = "auto") -> pa.Table:
    layouts = [layout for source in SOURCES.values() for layout in source.layouts]
    tallies = iter(Store(work_folder, date_order).land([j for j in jobs if j.layout], layouts))
    audit = [
        {
            "file": job.file.label,
            "input_table": job.layout and job.layout.name,
            "status": "loaded" if job.layout else job.status,
            "checksum": job.layout and job.file.checksum,
            "size_bytes": job.file.size,
            **asdict(next(tallies) if job.layout else Tally()),
        }
        for job in jobs
    ]
    return pa.Table.from_pylist(audit, AUDIT_SCHEMA)
