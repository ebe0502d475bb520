"""VAERS yearly files. The narrative is landed only if the user asks for it."""

import re
from functools import partial

import pyarrow as pa

from pvmart.landing.files import InputFile
from pvmart.landing.layout import Column, Layout
from pvmart.landing.missing import UNKNOWNS
from pvmart.landing.planning import Source, plan_releases
from pvmart.landing.text import MIXED

_TABLE_FILE = re.compile(r"(\d{4}|nondomestic)[ _]?vaers[ _]?(data|vax|symptoms).*\.(csv|xlsx)")


def _layout(name: str, *columns: Column) -> Layout:
    return Layout(
        f"vaers_{name}",
        (Column("vaers_id", "integer", "value"), *columns),
        constants=(pa.field("is_domestic", pa.bool_()),),
        date_order="mdy",
        encoding=MIXED,
    )


# Files published since 2025 list follow-up reports under the same id, in this order.
_ORDER = Column("report_order", "integer", aliases=("order",))
_OUTCOMES = ("died", "l_threat", "hospital", "x_stay", "disable")
TABLES = {
    "VAERSDATA": _layout(
        "data",
        Column("recvdate", "date", "column"),
        Column("state"),
        Column("age_yrs", "number", "column"),
        Column("cage_yr", "number"),
        Column("cage_mo", "number"),
        Column("sex", need="column", missing=UNKNOWNS),
        *(Column(name, "flag", "column") for name in _OUTCOMES),
        Column("birth_defect", "flag"),
        Column("vax_date", "date"),
        Column("onset_date", "date"),
        Column("symptom_text", is_narrative=True),
        _ORDER,
    ),
    "VAERSVAX": _layout(
        "vax",
        Column("vax_type", need="column"),
        Column("vax_name", need="column"),
        *(Column(name, missing=UNKNOWNS) for name in ("vax_manu", "vax_lot", "vax_route")),
        Column("vax_dose_series", aliases=("vax_dose",), missing=UNKNOWNS),
        _ORDER,
    ),
    "VAERSSYMPTOMS": _layout("symptoms", *(Column(f"symptom{n}", need="column") for n in "12345")),
}


def _identify(file: InputFile) -> tuple[str, str] | None:
    match = _TABLE_FILE.fullmatch(file.name.name)
    return (match[1], f"VAERS{match[2].upper()}") if match else None


SOURCE = Source(
    list(TABLES.values()),
    partial(
        plan_releases,
        identify=_identify,
        layouts=TABLES,
        constants=lambda release: {"is_domestic": release.isdigit()},
        example="2024VAERSDATA.csv",
    ),
)
