"""The period's review, in order of priority."""

from pvmart.pages import words
from pvmart.pages.answers import literal
from pvmart.pages.parts import Column, Link, Links, Page, Section, Table
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.rows import grouped

_TIERS = {
    "": ("To work through", 1, 3),
    "4": ("Other changes", 4, 4),
    "5": ("The rest", 5, 5),
    "6": ("Closed", 6, 6),
}
_SHARED_ROWS = 200


def review_page(source: Source, view: View) -> Page:
    datasets = grouped(source.rows_of("review_tiers"), "dataset")
    if not datasets:
        return Page(
            "Review", [Section("", "There is no pair to review. The review needs reports.")]
        )
    if not source.is_private:
        return Page(
            "Review",
            [_section(source, View("review", dataset=name), datasets[name]) for name in datasets],
        )
    largest = max(datasets, key=lambda name: sum(row["n_pairs"] for row in datasets[name]))
    view = view.but(
        dataset=view.dataset if view.dataset in datasets else largest,
        tab=view.tab if view.tab in _TIERS else "",
    )
    links = [Link(name, view.but(dataset=name)) for name in datasets]
    section = _section(source, view, datasets[view.dataset])
    if len(links) > 1:
        section.parts = [Links(links=links, current=view.dataset), *section.parts]
    tabs = [Link(name, view.but(tab=key)) for key, (name, _, _) in _TIERS.items()]
    return Page("Review", [section], tabs=tabs)


def _section(source: Source, view: View, tiers: list) -> Section:
    name, first, last = _TIERS[view.tab]
    # A reviewer's comment may be about a patient.
    columns = "*" if source.is_private else "* exclude (reviewer, comment)"
    named = f"and contains(drug || ' ' || event, {literal(view.item.lower())})" if view.item else ""
    pairs = source.ask(f"""
        select {columns} from signal_review
        where dataset = {literal(view.dataset)} and tier between {first} and {last} {named}
        order by priority
    """)
    table = Table(
        title=f"{name} in {view.dataset}",
        caption="Pairs that have come back and new, unexpected signals are first. Then come "
        "designated events, new fatal cases, and pairs that are followed or stronger. The review "
        "goes by the unadjusted IC, so a pair's own page, which adjusts, may find no signal."
        if not view.tab
        else "",
        answers=[pairs],
        columns=[
            Column("Priority", "priority", "count"),
            Column(
                "Drug", "drug", link=lambda row: View("drug", row["drug"], dataset=row["dataset"])
            ),
            Column(
                "Event",
                "event",
                link=lambda row: View("pair", row["drug"], row["event"], dataset=row["dataset"]),
            ),
            Column("Why", "reason", "list"),
            Column("Cases", "n_both", "count"),
            Column("New", "n_new", "count"),
            Column("IC lower limit (log2)", "ic_lower", "number", flag="is_signal"),
            Column("Before", "previous_ic_lower", "number"),
            Column("On label", "is_labelled"),
            Column("Decision", "status", "decision"),
        ],
        length=50 if source.is_private else _SHARED_ROWS,
    )
    period = tiers[0]
    since = (
        "{review_since:%d %B %Y} to {data_through:%d %B %Y}".format(**period)
        if period["review_since"] and period["data_through"]
        else "undated reports"
    )
    n_new = sum(row["n_new_signals"] for row in tiers)
    n_first = sum(row["n_pairs"] for row in tiers if row["tier"] <= 3)
    lead = (
        f"In {view.dataset}, for {since.lstrip('0')}: {words.counted(n_new, 'new signal')}, and "
        f"{n_first:,} of {words.counted(sum(row['n_pairs'] for row in tiers), 'pair')} to work "
        "through."
    )
    if view.item:
        lead += f" This list has {words.counted(len(pairs), 'pair')} with “{view.item}”."
    return Section(view.dataset, lead, [table] if pairs else [])
