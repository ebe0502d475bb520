"""Plain health-record tables, such as an extract from general practice."""

from pvmart.landing.files import InputFile
from pvmart.landing.layout import Column, Job, Layout
from pvmart.landing.missing import PLACEHOLDERS, UNKNOWNS
from pvmart.landing.planning import Source, plan_named_tables
from pvmart.landing.sources import icd


def _layout(table: str, *columns: Column) -> tuple[str, Layout]:
    patient = Column(
        "patient_id", need="value", aliases=("patid", "person_id"), missing=PLACEHOLDERS
    )
    return table, Layout(f"ehr_{table}", (patient, *columns))


def _date(*aliases: str) -> Column:
    return Column("date", "date", "value", aliases)


_VISIT = Column("visit_id", missing=PLACEHOLDERS)
TABLES = dict(
    [
        _layout(
            "patients",
            Column("birth_year", "integer", aliases=("year_of_birth", "yob")),
            Column("birth_date", "date", aliases=("date_of_birth", "dob")),
            Column("sex", aliases=("gender",), missing=UNKNOWNS),
            # Taken as blank, an unreadable date would change how long the patient was observed.
            Column("start_date", "date", strict=True),
            Column("end_date", "date", strict=True),
            Column("death_date", "date", aliases=("date_of_death", "deathdate"), strict=True),
        ),
        _layout(
            "prescriptions",
            _date("start_date", "prescription_date"),
            Column("drug", need="value", aliases=("drug_name",), missing=PLACEHOLDERS),
            Column("end_date", "date"),
            Column("days_supply", "number"),
        ),
        _layout(
            "events",
            _date("event_date"),
            Column("code", need="value", missing=PLACEHOLDERS),
            Column("code_system", need="column"),
            Column("description"),
            _VISIT,
        ),
        _layout(
            "visits",
            Column("visit_id", need="value"),
            _date("start_date", "visit_date"),
            Column("end_date", "date"),
            Column("visit_type", need="column", aliases=("type",)),
        ),
        _layout(
            "labs",
            _date(),
            Column("test", need="value", aliases=("name", "code")),
            # Text, because results include `positive` and `<5`.
            Column("value", need="column"),
            Column("unit", need="column", aliases=("units",), missing=PLACEHOLDERS),
            _VISIT,
        ),
        _layout(
            "transfusions",
            _date(),
            Column("units", "number", "value"),
            Column("product"),
            _VISIT,
        ),
    ]
)


def _plan(files: list[InputFile]) -> list[Job]:
    return plan_named_tables(files, TABLES, needed=("patients", "prescriptions", "events"))


SOURCE = Source([*TABLES.values(), icd.LAYOUT], _plan, rivals=("omop",))
