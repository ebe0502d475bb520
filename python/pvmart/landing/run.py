"""Checks and lands every input. The macros in `macros/build/landing.sql` call this."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import pyarrow as pa

from pvmart.errors import InputError
from pvmart.landing.audit import AUDIT_SCHEMA, describe_file
from pvmart.landing.dates import DATE_ORDERS
from pvmart.landing.file_settings import STATUS, FileSettings
from pvmart.landing.files import find_files
from pvmart.landing.layout import Job
from pvmart.landing.parse import Tally
from pvmart.landing.planning import is_document, refuse_unread_data
from pvmart.landing.sources import SOURCES, icd
from pvmart.landing.store import Store
from pvmart.landing.supplied import land_table, supplied_layout
from pvmart.project import folder_beside_demo, keep_private


@dataclass(frozen=True)
class Inputs:
    """Where the inputs are, and how they are to be read."""

    data_folder: str
    work_folder: str
    is_synthetic: bool
    date_order: str = "auto"
    input_tables: Mapping[str, str] = field(default_factory=dict)
    # False on a cluster, whose executors may run as another user.
    is_private: bool = True

    def jobs(self) -> list[Job]:
        if self.date_order not in ("auto", *DATE_ORDERS):
            raise InputError(f"The var date_order must be auto, {', '.join(DATE_ORDERS)}.")
        for name in self.input_tables:
            supplied_layout(name)
        if self.is_synthetic:
            # The simulator takes a while to import, and only the demo needs it.
            from pvmart.simulate.demo import ensure_demo

            demo = ensure_demo(Path(self.work_folder, "synthetic_data"))
            return find_jobs(demo, verdicts=folder_beside_demo(Path(self.work_folder)))
        if not (self.data_folder or self.input_tables):
            raise InputError("pvmart has no input. Set PVMART_DATA, or the var input_tables.")
        has_tables = bool(self.input_tables)
        return find_jobs(Path(self.data_folder), has_tables) if self.data_folder else []


def land_files(
    session: Any, settings: Mapping[str, Any], known_vars: Sequence[str], given_vars: Sequence[str]
) -> None:
    refuse_unknown_vars(given_vars, known_vars)
    inputs = Inputs(**settings)
    work_folder = Path(inputs.work_folder)
    try:
        work_folder.mkdir(parents=True, exist_ok=True, mode=0o700 if inputs.is_private else 0o777)
        if inputs.is_private:
            keep_private(work_folder)
        land(inputs.jobs(), work_folder, inputs.date_order, list(inputs.input_tables))
    except OSError as error:
        raise InputError(f"The inputs could not be landed in {work_folder}: {error}") from None


def land_tables(session: Any, settings: Mapping[str, Any], relations: Mapping[str, str]) -> None:
    inputs = Inputs(**settings)
    store = Store(Path(inputs.work_folder).absolute(), inputs.date_order)
    for name, label in inputs.input_tables.items():
        land_table(session, relations[name], label, supplied_layout(name), store)


def refuse_unknown_vars(given: Sequence[str], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            [nearest] = get_close_matches(str(name), known, n=1, cutoff=0)
            raise InputError(f"There is no var called {name}. The nearest is {nearest}.")


def find_jobs(
    data_folder: Path, has_input_tables: bool = False, verdicts: Path | None = None
) -> list[Job]:
    """`verdicts` is a second folder in which to look for `labels/` and `decisions/`."""
    if not data_folder.is_dir():
        raise InputError(f"PVMART_DATA names {data_folder}, which is not a folder.")
    listed = {entry: find_files(data_folder, entry) for entry in SOURCES}
    for entry in ("labels", "decisions"):
        listed[entry] += find_files(verdicts, entry) if verdicts else []
    every_file = [file for files in listed.values() for file in files]
    settings = FileSettings(every_file)
    set_aside = {f.label: Job(f, status="set aside") for f in every_file if settings.ignores(f)}
    set_aside |= {file.label: Job(file, status=STATUS) for file in settings.files}
    found = {
        entry: kept
        for entry, files in listed.items()
        if (kept := [file for file in files if file.label not in set_aside])
    }
    filled = [entry for entry, files in found.items() if not all(map(is_document, files))]
    for entry in filled:
        if rival := next((name for name in SOURCES[entry].rivals if name in filled), None):
            raise InputError(
                f"{data_folder} has both {rival}/ and {entry}/, whose patients cannot be told "
                "apart. Give each its own data folder."
            )
    jobs = {entry: SOURCES[entry].plan(files) for entry, files in found.items()}
    for entry, planned in jobs.items():
        refuse_unread_data(SOURCES[entry], planned)
    data_entries = [entry for entry, source in SOURCES.items() if source.holds_data]
    if not has_input_tables and not any(
        job.layout for e in data_entries for job in jobs.get(e, [])
    ):
        looked_for = ", ".join(f"{entry}/" for entry in data_entries)
        raise InputError(f"{data_folder} holds no data. Looked for files in: {looked_for}.")
    return [settings.apply(job) for each in jobs.values() for job in each] + [*set_aside.values()]


def land(
    jobs: list[Job], work_folder: Path, date_order: str = "auto", tables: Sequence[str] = ()
) -> pa.Table:
    """Land the files, and give one row for each. What `tables` landed before stays."""
    store = Store(work_folder, date_order)
    layouts = [layout for source in SOURCES.values() for layout in source.layouts]
    parsed = [job for job in jobs if job.layout]
    if "ehr_events" in {*tables, *(job.layout.name for job in jobs if job.layout)}:
        # These are not the user's files, so the audit leaves them out.
        parsed += icd.jobs()
    tallies = iter(store.land(parsed, layouts, tables))
    rows = [describe_file(job) | asdict(next(tallies) if job.layout else Tally()) for job in jobs]
    audit = pa.Table.from_pylist(rows, AUDIT_SCHEMA)
    store.write_audit("files", audit)
    return audit
