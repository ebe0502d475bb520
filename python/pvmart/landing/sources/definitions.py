"""The user's own definitions."""

from difflib import get_close_matches

from pvmart.errors import InputError
from pvmart.landing.files import InputFile
from pvmart.landing.layout import Column, Job, Layout
from pvmart.landing.planning import Source, is_document, plan_named_tables


def _layout(name: str, *columns: Column) -> tuple[str, Layout]:
    return name, Layout(name, columns, all_or_nothing=True)


_KINDS = {"drug": "drug", "drugs": "drug", "event": "event", "events": "event"}
TABLES = dict(
    [
        _layout("drug_names", Column("name", need="value"), Column("ingredient", need="value")),
        _layout(
            "groups",
            Column("group_name", need="value", aliases=("group",)),
            Column("kind", need="value", choices=_KINDS),
            Column("member", need="value"),
            Column("code_system"),
        ),
        _layout(
            "watchlist",
            Column("drug", need="value"),
            Column("event", aliases=("outcome",)),
            Column("comparator"),
        ),
    ]
)


def _plan(files: list[InputFile]) -> list[Job]:
    jobs = plan_named_tables(files, TABLES)
    for job in jobs:
        # A misspelled name would otherwise leave a definition silently unapplied.
        if not job.layout and not is_document(job.file):
            near = get_close_matches(job.file.name.stem, TABLES, n=1, cutoff=0.8)
            if near:
                raise InputError(f"{job.file.label} is not a known definition. Is it {near[0]}?")
    return jobs


SOURCE = Source(list(TABLES.values()), _plan, holds_data=False)
