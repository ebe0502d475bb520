"""OMOP CDM 5.3 and 5.4, under the CDM's own table and column names."""

from pvmart.landing.files import InputFile
from pvmart.landing.layout import Column, Job, Layout
from pvmart.landing.missing import PLACEHOLDERS, UNKNOWNS
from pvmart.landing.planning import Source, plan_named_tables
from pvmart.landing.sources.notes import NOTE_ID, note_text


def _layout(table: str, *columns: Column) -> tuple[str, Layout]:
    return table, Layout(f"omop_{table}", columns)


# Record ids are text, because some sites fill them with signed 64-bit hashes.
_PERSON = Column("person_id", need="value")
_VISIT = Column("visit_occurrence_id", missing=PLACEHOLDERS)
TABLES = dict(
    [
        _layout(
            "person",
            _PERSON,
            Column("gender_concept_id", "integer"),
            Column("gender_source_value", missing=UNKNOWNS),
            Column("year_of_birth", "integer"),
            Column("month_of_birth", "integer"),
            Column("day_of_birth", "integer"),
            Column("birth_datetime", "date"),
        ),
        _layout("death", _PERSON, Column("death_date", "date", "value")),
        _layout(
            "observation_period",
            _PERSON,
            Column("observation_period_start_date", "date", "value"),
            Column("observation_period_end_date", "date", "column", strict=True),
        ),
        _layout(
            "drug_exposure",
            Column("drug_exposure_id"),
            _PERSON,
            Column("drug_concept_id", "integer", "value"),
            Column("drug_exposure_start_date", "date", "value"),
            Column("drug_exposure_end_date", "date"),
            Column("days_supply", "number"),
        ),
        _layout(
            "condition_occurrence",
            Column("condition_occurrence_id"),
            _PERSON,
            Column("condition_concept_id", "integer", "value"),
            Column("condition_start_date", "date", "value"),
            Column("condition_source_value"),
            Column("condition_source_concept_id", "integer"),
            _VISIT,
        ),
        _layout(
            "observation",
            Column("observation_id"),
            _PERSON,
            Column("observation_concept_id", "integer", "value"),
            Column("observation_date", "date", "value"),
            Column("observation_source_value"),
            Column("observation_source_concept_id", "integer"),
            _VISIT,
        ),
        _layout(
            "device_exposure",
            Column("device_exposure_id"),
            _PERSON,
            Column("device_concept_id", "integer", "value"),
            Column("device_exposure_start_date", "date", "value"),
            Column("quantity", "number"),
            Column("device_source_value"),
            Column("device_source_concept_id", "integer"),
            _VISIT,
        ),
        _layout(
            "concept",
            Column("concept_id", "integer", "value"),
            Column("concept_name", need="column"),
            Column("vocabulary_id"),
            Column("concept_class_id", need="column"),
            Column("concept_code"),
        ),
        _layout(
            "concept_ancestor",
            Column("ancestor_concept_id", "integer", "value"),
            Column("descendant_concept_id", "integer", "value"),
        ),
        _layout(
            "visit_occurrence",
            Column("visit_occurrence_id", need="value"),
            _PERSON,
            Column("visit_concept_id", "integer", "column"),
            Column("visit_start_date", "date", "value"),
            Column("visit_end_date", "date"),
            Column("visit_source_value"),
        ),
        _layout(
            "measurement",
            _PERSON,
            Column("measurement_concept_id", "integer", "column"),
            Column("measurement_date", "date", "value"),
            Column("value_as_number", "number"),
            Column("unit_concept_id", "integer"),
            Column("unit_source_value", missing=PLACEHOLDERS),
            Column("measurement_source_value"),
            _VISIT,
        ),
        _layout(
            "procedure_occurrence",
            _PERSON,
            Column("procedure_concept_id", "integer", "column"),
            Column("procedure_date", "date", "value"),
            Column("quantity", "number"),
            Column("procedure_source_value"),
            Column("procedure_source_concept_id", "integer"),
            _VISIT,
        ),
        _layout(
            "note",
            NOTE_ID,
            _PERSON,
            Column("note_date", "date"),
            note_text("note_text"),
            _VISIT,
        ),
    ]
)


def _plan(files: list[InputFile]) -> list[Job]:
    needed = ("person", "drug_exposure", "condition_occurrence", "concept")
    return plan_named_tables(files, TABLES, needed)


# The rest of the CDM's tables, with any number of a part.
_UNUSED = (
    r"(attribute_definition|care_site|cdm_source|cohort\w*|concept_\w+|condition_era|cost|death"
    r"|device_exposure|domain|dose_era|drug_era|drug_strength|episode\w*|fact_relationship|location"
    r"\w*|metadata|note_nlp|observation|payer_plan_period|provider|relationship|specimen"
    r"|source_to_concept_map|visit_detail|vocabulary)[-\d_. ]*"
)
SOURCE = Source(list(TABLES.values()), _plan, unused=_UNUSED)
