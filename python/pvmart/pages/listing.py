"""Line listings, and the single report. The shared report has neither."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pvmart.errors import InputError
from pvmart.pages import words
from pvmart.pages.answers import Answer, call, equals, literal
from pvmart.pages.parts import Column, Definitions, Page, Part, Section, Table
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.rows import Row, grouped

_OUTCOMES = ("fatal", "life_threatening", "hospitalized", "disabling")
_FETCHED_FIRST = ("report_id", "received_date", "is_fatal", "onset_days")
# The worst outcome comes first.
_ORDERS = {
    "is_fatal": "case when is_fatal then 0 when is_serious then 1 when not is_serious then 2 end"
}
_LISTS = ("suspect_drugs", "events")


@dataclass(kw_only=True)
class _Listing(Table):
    """Fetches only the rows that it shows, since a common drug has millions."""

    source: Source
    # Calls the macro that gives every row, with any further arguments.
    reports: Callable[..., str]
    view: View

    def __len__(self) -> int:
        return self.totals["n_reports"]

    @property
    def totals(self) -> Row:
        return self._ask(self.view, 0).first

    @property
    def sortable(self) -> list[str]:
        return [column.key for column in self.columns]

    def rows(self, view: View) -> list[Row]:
        shown = self._ask(view, self.start(view)).rows if self else []
        ids = f"select unnest({literal([row['report_id'] for row in shown])}) as report_id"
        listed = call("line_listing", dataset=view.dataset, report_query=ids)
        lists = grouped(self.source.ask(f"from {listed}"), "report_id")
        return [row | lists[row["report_id"]][0] for row in shown]

    def _ask(self, view: View, start: int) -> Answer:
        """One pass gives the totals and a page's ids. Any further column would slow it."""
        sort = self.sort(view)
        key = sort.lstrip("-")
        first = sort and f"{_ORDERS.get(key, key)} {'desc' if sort.startswith('-') else 'asc'}, "
        order = f"order by {first}received_date desc, report_id"
        needed = [name for name in self.sortable if name in (*_FETCHED_FIRST, key)] + ["is_serious"]
        return self.source.ask(f"""
            with listed as materialized (
                select {", ".join(needed)} from {self.reports(with_lists=key in _LISTS)}
            )
            from (select count(*) as n_reports, count(*) filter (is_fatal) as n_fatal from listed)
            left join (from listed {order} limit {self.length} offset {start}) on true
            {order}
        """)


def study_query(view: View) -> str:
    """The text of a query of the reports in the view's study, if it has one."""
    subset = equals({"study": view.study, "subset": view.subset or "all"})
    return (
        view.study
        and f"select dataset, report_id from study_reports where {subset} and comparator is null"
    )


def line_listing(source: Source, view: View) -> list[Section]:
    restrictions = {"dataset": view.dataset, **view.restrictions}
    is_pair = bool(view.drug and view.event)
    names = {"drug": view.drug, "event": view.event, "report_query": study_query(view)}
    reports = (
        partial(call, "pair_cases", view.drug, view.event, **restrictions)
        if is_pair
        else partial(call, "line_listing", **names, **restrictions)
    )
    columns = [
        Column(
            "Report",
            "report_id",
            link=lambda row: View("case", dataset=row["dataset"], item=row["report_id"]),
        ),
        Column("Received", "received_date", "date"),
        Column("Age", "age", "age"),
        Column("Sex", "sex", "coded"),
        Column("Country", "country", "coded"),
        Column("Outcome", "is_fatal", write=_outcome),
        *([Column("Days to onset", "onset_days", "count")] if is_pair else []),
        Column("Suspected drugs", "suspect_drugs", "list"),
        Column("Events", "events", "list"),
    ]
    caption = "The download has every row, with other drugs and indications."
    table = _Listing(
        title="Line listing",
        caption=caption,
        answers=[Answer(f"from {reports()}", lambda: source.ask(f"from {reports()}").table)],
        columns=columns,
        length=50,
        source=source,
        reports=reports,
        view=view,
    )
    lead = (
        f"{words.counted(len(table), 'report')} in {view.dataset}, "
        f"{table.totals['n_fatal']:,} of them known to be fatal."
    )
    return [Section("Line listing", lead, [table] if table else [])]


def _outcome(row: Row) -> str:
    serious = {True: "serious", False: "not serious", None: words.UNKNOWN}
    return "fatal" if row["is_fatal"] else serious[row["is_serious"]]


def case_page(source: Source, view: View) -> Page:
    key = equals({"dataset": view.dataset, "report_id": view.item})
    report, drugs, uses, events, narrative = (
        source.ask(f"from {table} where {key} order by {order}")
        for table, order in [
            ("reports", "all"),
            ("report_drugs", "is_counted desc, role != 'PS', drug"),
            ("report_drug_uses", "all"),
            ("report_events", "event"),
            ("report_narratives", "all"),
        ]
    )
    if not (row := report.first):
        raise InputError(
            f"The dataset {view.dataset} has no counted report with the id {view.item}."
        )

    def about(side: str) -> Column:
        return Column(
            side.capitalize(),
            side,
            link=lambda row: View(side, dataset=view.dataset, **{side: row[side]}),
        )

    drug_columns = [
        about("drug"),
        Column("Role", "role", "coded"),
        Column("Product", "product"),
        Column("Route", "route"),
    ]
    parts: list[Part] = [
        Definitions(title="Details", entries=_details(row), answers=[report], is_wide=False),
        Table(
            title="Events", answers=[events], columns=[about("event")], length=200, is_wide=False
        ),
        Table(title="Drugs", answers=[drugs], columns=drug_columns, length=200),
    ]
    if uses:
        given = [
            name for name in uses.table.column_names[2:] if uses.table[name].null_count < len(uses)
        ]
        columns = [Column(words.covariate(name), name) for name in given]
        parts.append(Table(title="How each was taken", answers=[uses], columns=columns, length=200))
    if narrative:
        parts.append(
            Definitions(
                title="Narrative",
                entries=[("As reported", each["narrative"]) for each in narrative],
            )
        )
    suspects = list(dict.fromkeys(each["drug"] for each in drugs if each["is_counted"]))
    lead = (
        f"A report of {_first_few([each['event'] for each in events])}, "
        f"in which the suspicion is on {_first_few(suspects)}."
    )
    return Page(
        f"Report {view.item}", [Section("", lead, parts)], kind=f"A single case in {view.dataset}"
    )


def _first_few(names: list[str]) -> str:
    return words.listed(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"])


def _details(row: Row) -> list[tuple[str, str]]:
    def dated(name: str) -> str:
        length = {"year": 4, "month": 7}.get(row[f"{name}_precision"], 10)
        return words.text(row[name])[:length]

    outcomes = [name.replace("_", "-") for name in _OUTCOMES if row[f"is_{name}"]]
    entries = [
        ("Case", words.text(row["case_id"])),
        ("Received", dated("received_date")),
        ("Event began", dated("event_date")),
        ("Age", words.age(row["age"])),
        *(
            (words.covariate(name), words.value(name, row[name]))
            for name in ("sex", "country", "reporter", "report_type")
        ),
        ("Outcome", ", ".join(outcomes) or _outcome(row)),
    ]
    further = [
        ("Weight in kg", "weight_kg"),
        ("Sender", "sender"),
        ("Literature", "literature_reference"),
    ]
    return entries + [(name, words.text(row[key])) for name, key in further if row[key] is not None]
