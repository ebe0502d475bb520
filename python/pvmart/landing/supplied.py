"""Lands tables that are already in the warehouse, by the same rules as files.

Each batch is landed where the engine holds it, which on Spark is an executor.
"""

import json
from collections import Counter
from dataclasses import asdict, dataclass, replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

import pyarrow as pa
import pyarrow.compute as pc

from pvmart.engine import collect_batches, open_table, select
from pvmart.errors import InputError
from pvmart.landing.audit import AUDIT_SCHEMA
from pvmart.landing.files import InputFile
from pvmart.landing.header import find_header
from pvmart.landing.layout import EXTRA, Layout, Rows, fold
from pvmart.landing.parse import Tally, check_rejections, write_rows
from pvmart.landing.sources import SOURCES
from pvmart.landing.sources.flat import check_dataset_name
from pvmart.landing.store import Store
from pvmart.landing.tables import as_text_rows
from pvmart.project import program_digest

_FILES_ONLY = ("faers", "vaers")
_LAYOUTS = {
    layout.name: layout
    for entry, source in SOURCES.items()
    for layout in source.layouts
    if entry not in _FILES_ONLY and not layout.reader
}


def supplied_layout(name: str) -> Layout:
    if name not in _LAYOUTS:
        nearest = ", ".join(get_close_matches(name, _LAYOUTS, cutoff=0.3))
        raise InputError(f"The var input_tables has no input {name}. Nearest: {nearest}.")
    return _LAYOUTS[name]


def land_table(session: Any, relation: str, label: str, layout: Layout, store: Store) -> None:
    table = open_table(session, relation)
    if table is None:
        raise InputError(f"The var input_tables names {label}, which does not exist.")
    header = find_header(label, layout, [table.columns])[1]
    sources = {name: header.cells[position] for name, position in header.positions.items()}
    for constant in layout.constants:
        sources.pop(EXTRA + constant.name, None)
    sources |= {
        constant.name: cell
        for constant in layout.constants
        for cell in header.cells
        if fold(cell) == fold(constant.name)
    }
    lander = _BatchLander(label, layout.name, sources, store)
    batch_rows = 5_000 if layout.prose_columns else 500_000
    parts = collect_batches(select(table, sources.values()), lander, batch_rows).to_pylist()
    if faults := sorted(part["fault"] for part in parts if part["fault"]):
        raise InputError(faults[0])
    counts: Counter[str] = Counter()
    for part in parts:
        counts.update(json.loads(part["tally"]))
    tally = Tally(**counts)
    first_rejection = max((part["first_rejection"] for part in parts), default="")
    check_rejections(label, layout, tally, first_rejection)
    row = {"file": label, "input_table": layout.name, "status": "table", **asdict(tally)}
    store.replace_parts(layout, [part["key"] for part in parts])
    audit = pa.Table.from_pylist([row | {"program": program_digest()}], AUDIT_SCHEMA)
    store.write_audit(f"{store.table_prefix(layout.name)}audit", audit)


_PART = pa.schema([(name, pa.string()) for name in ("key", "tally", "first_rejection", "fault")])


@dataclass
class _BatchLander:
    label: str
    name: str
    # The table's own name for each of the layout's columns.
    sources: dict[str, str]
    store: Store
    n_rows_seen: int = 0

    def __call__(self, batch: pa.Table) -> pa.Table:
        try:
            parts = self._land(batch) if len(batch) else []
        except InputError as fault:
            # Raised here, it would come back wrapped in the engine's own trace.
            parts = [{"fault": str(fault)}]
        self.n_rows_seen += len(batch)
        return pa.Table.from_pylist(parts, _PART)

    def _land(self, batch: pa.Table) -> list[dict[str, str]]:
        layout = _LAYOUTS[self.name]
        rows = as_text_rows(batch.rename_columns(list(self.sources)), self.n_rows_seen + 1)
        if not layout.constants:
            return [self._write(layout, rows, {})]
        # What a file takes from its name, a table takes from a column, or else from its own name.
        [constant] = (each.name for each in layout.constants)
        default = self.label.rpartition(".")[2]
        if constant not in self.sources:
            return [self._write(layout, rows, {constant: default})]
        values, rest = pc.utf8_trim_whitespace(rows.table[constant]), rows.table.drop([constant])
        parts = []
        for value in values.unique().to_pylist():
            has_it = pc.equal(values, value).to_numpy()
            own = Rows(rest.filter(has_it), rows.lines[has_it])
            parts.append(self._write(layout, own, {constant: value or default}))
        return parts

    def _write(self, layout: Layout, rows: Rows, constants: dict[str, str]) -> dict[str, str]:
        if "dataset" in constants:
            check_dataset_name(self.label, constants["dataset"])
        # A task may be tried twice, so each try writes files of its own.
        key = f"{self.store.table_prefix(self.name)}{uuid4().hex}"
        tally, first_rejection = write_rows(
            InputFile(self.label, Path()),
            replace(layout, reader=partial(_only, rows)),
            constants,
            self.store.date_order,
            self.store.incoming_paths(layout, key),
        )
        return {"key": key, "tally": json.dumps(asdict(tally)), "first_rejection": first_rejection}


def _only(rows: Rows, file: InputFile) -> Any:
    return iter([rows])
