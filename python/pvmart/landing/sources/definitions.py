"""The user's own definitions."""

from difflib import get_close_matches

from pvmart.errors import InputError
from pvmart.landing.files import InputFile
from pvmart.landing.layout import Column, Job, Layout
from pvmart.landing.planning import Source, is_document, plan_named_tables, refuse_twins
from pvmart.landing.sources import studies


def _layout(name: str, *columns: Column) -> tuple[str, Layout]:
    return name, Layout(name, columns, all_or_nothing=True)


_KINDS = {"drug": "drug", "drugs": "drug", "event": "event", "events": "event"}
TABLES = dict(
    [
        _layout("drug_names", Column("name", need="value"), Column("ingredient", need="value")),
        _layout("event_names", Column("name", need="value"), Column("event", need="value")),
        _layout(
            "groups",
            Column("group_name", need="value", aliases=("group",)),
            Column("kind", need="value", choices=_KINDS),
            Column("member", need="value"),
            Column("code_system"),
        ),
        _layout("label_events", Column("drug", need="value"), Column("event", need="value")),
        _layout(
            "known_effects",
            Column("drug", need="value"),
            Column("effect", need="value"),
            Column("event", need="column"),
        ),
        _layout(
            "reference_pairs",
            Column("drug", need="value", aliases=("exposureName",)),
            Column("outcome", need="value", aliases=("outcomeName", "event")),
            Column("label", "flag", "value", aliases=("groundTruth",)),
            Column("reference_set"),
            Column("true_ratio", "number", aliases=("targetEffectSize",), strict=True),
        ),
        _layout(
            "excluded_cases",
            Column("case_id", need="value", aliases=("report_id",)),
            Column("dataset"),
            Column("reason"),
        ),
        _layout(
            "concepts",
            Column("term", need="value"),
            Column("concept", need="value"),
            Column("semantic_type", aliases=("type", "tui")),
        ),
        _layout(
            "watchlist",
            Column("drug", need="column"),
            Column("event", aliases=("outcome",)),
            Column("comparator"),
            Column("product"),
            Column("route"),
        ),
    ]
)


def _plan(files: list[InputFile]) -> list[Job]:
    studies_files = [file for file in files if studies.is_studies_file(file)]
    refuse_twins(studies_files)
    jobs = plan_named_tables([file for file in files if file not in studies_files], TABLES)
    for job in jobs:
        # A misspelled name would otherwise leave a definition silently unapplied.
        if not job.layout and not is_document(job.file):
            near = get_close_matches(job.file.name.stem, TABLES, n=1, cutoff=0.8)
            if near:
                raise InputError(f"{job.file.label} is not a known definition. Is it {near[0]}?")
            if job.file.name.suffix in (".yml", ".yaml") or job.file.name.match("studies.*"):
                raise InputError(f"{job.file.label} is not a known definition. Is it studies.yml?")
    return jobs + [Job(file, studies.LAYOUT) for file in studies_files]


SOURCE = Source([*TABLES.values(), studies.LAYOUT], _plan, holds_data=False)
