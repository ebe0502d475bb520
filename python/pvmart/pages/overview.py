"""The first page."""

from collections.abc import Iterator

import pyarrow.compute as pc

from pvmart.pages import words
from pvmart.pages.evidence import verdict_table
from pvmart.pages.parts import Fact, Facts, Link, Links, Page, Part, Section
from pvmart.pages.records import record_signal_table
from pvmart.pages.signals import score_table
from pvmart.pages.source import Source
from pvmart.pages.study import study_title
from pvmart.pages.view import View


def overview_page(source: Source, view: View) -> Page:
    evidence, strongest, in_records, subsets, problems = map(
        source.rows_of,
        (
            "evidence",
            "strongest_signals",
            "strongest_record_signals",
            "study_subsets",
            "watchlist_problems",
        ),
    )
    watched = verdict_table(evidence, length=15 if source.is_private else len(evidence))
    n_signals = len(
        {(row["drug"], row["outcome"]) for row in evidence.rows if row["verdict"] == "signal"}
    )
    lead = (
        f"{n_signals:,} of the {words.counted(len(watched), 'watched pair')} signal in at least "
        "one source."
        if evidence
        else "No pair is watched: nothing signals, or nothing on the watchlist is in the data."
    )
    if n_signals:
        first = watched.answers[0].first
        lead += f" The best supported is {first['drug']} with {first['outcome']}."
    cautions = [
        f"The watchlist has {' with '.join(filter(None, [row['drug'], row['event']]))}, but "
        f"{row['problem']}." + (f" The nearest name is {row['nearest']}." if row["nearest"] else "")
        for row in problems
    ]
    cautions += [each for warnings in source.dataset_warnings.values() for each in warnings]
    parts: list[Part] = [Facts(facts=list(_facts(source))), *([watched] if evidence else [])]
    sections = [Section("", lead, parts, cautions)]

    links = {
        "drug": lambda row: View("drug", row["drug"], dataset=row["dataset"]),
        "event": lambda row: View("pair", row["drug"], row["event"], dataset=row["dataset"]),
    }
    tables = [
        score_table(
            f"Strongest signals in {name}", strongest.only(pc.field("dataset") == name), links, 10
        )
        for name in strongest.table["dataset"].unique().to_pylist()
    ]
    if in_records:
        tables.append(record_signal_table("Strongest signals in health records", in_records, 10))
    if tables:
        sections.append(
            Section(
                "Strongest signals",
                "Up to 500 in each source, watched or not. Each is a reason to look closer, and "
                "is no proof of cause.",
                tables,
            )
        )
    if studies := subsets.table["study"].unique().to_pylist():
        chips = Links(
            links=[Link(study_title(name), View("study", study=name)) for name in studies]
        )
        sections.append(
            Section("Studies", "Each asks what sets a group of reports apart.", [chips])
        )
    return Page("Overview", sections)


def _facts(source: Source) -> Iterator[Fact]:
    datasets, records, notes, tiers = map(
        source.rows_of, ("datasets", "record_audit", "note_funnel", "review_tiers")
    )
    for row in datasets:
        span = (
            "{first_received:%b %Y} to {last_received:%b %Y}"
            if row["first_received"]
            else "undated"
        )
        yield Fact(
            f"Reports in {row['dataset']}",
            words.count(row["n_reports"]),
            span.format(**row),
            view=View("quality"),
        )
    for row in records:
        if row["finding"] == "usable" and row["record_table"] in ("patients", "person"):
            yield Fact("Patients", words.count_in(row, "n_rows"), "in health records")
    if notes:
        screened = notes.totals("n_screened")
        yield Fact(
            "Notes screened",
            words.count_in(screened, "n_screened"),
            "for bleeding",
            view=View("notes"),
        )
    if tiers:
        n_new = sum(row["n_new_signals"] for row in tiers)
        yield Fact(
            "New signals",
            words.count(n_new),
            "this period, by the unadjusted IC",
            bool(n_new),
            View("review"),
        )
