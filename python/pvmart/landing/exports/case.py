"""One version of a case, as any export gives it, and its rows in the layout of own reports."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa

from pvmart.landing.layout import Rows

# Text under the names of the layout's columns.
Fields = dict[str, str]
BATCH_CASES = 2_000


@dataclass
class Case:
    fields: Fields
    drugs: list[Fields] = field(default_factory=list)
    events: list[str] = field(default_factory=list)
    # What tells a later version from an earlier, most telling first. Each part sorts as text.
    recency: tuple[str, ...] = ()


def yes_or_no(is_so: object) -> str:
    return "yes" if is_so else "no"


def case_rows(label: str, cases: Iterable[tuple[int, Case]], narratives: bool) -> Iterator[Rows]:
    """Takes each case with its place in the file. Drugs and events share rows, side by side."""
    remaining = iter(cases)
    while batch := list(islice(remaining, BATCH_CASES)):
        heads, details, owners = [], [], []
        for number, (place, case) in enumerate(batch):
            version = " ".join([*case.recency, label, f"{place:09}"])
            narrative = case.fields.pop("narrative", "")
            heads.append(case.fields | {"version_order": version})
            pairs = list(zip_longest(case.drugs, case.events)) or [(None, None)]
            details += [{"drug": "", **(drug or {}), "event": event} for drug, event in pairs]
            if narratives:
                details[-1]["narrative"] = narrative
            owners += [number] * len(pairs)
        rows = pa.array(owners)
        columns = {name: column.take(rows) for name, column in as_columns(heads).items()}
        places = np.array([place for place, _ in batch])[owners]
        yield Rows(pa.table(columns | as_columns(details)), places, delimiter=";")


def as_columns(records: list[Fields]) -> dict[str, pa.Array]:
    names = sorted(set().union(*records))
    return {n: pa.array([record.get(n) or "" for record in records], pa.string()) for n in names}
