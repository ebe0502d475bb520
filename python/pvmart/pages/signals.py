"""A drug's events, or an event's drugs, in one dataset of reports."""

from collections.abc import Callable

from pvmart.pages import words
from pvmart.pages.answers import Answer
from pvmart.pages.evidence import verdict_table
from pvmart.pages.parts import Column, Part, Section, Table
from pvmart.pages.row_charts import Estimate, RowChart, forest
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.rows import Row

_DRAWN = 10


def subject_signals(source: Source, view: View) -> list[Section]:
    side, other = ("drug", "event") if view.drug else ("event", "drug")
    name = view.drug or view.event
    watched = source.rows_of("evidence", **{"drug" if view.drug else "outcome": name})
    sections = [_scores(source, view, side, other)] if view.dataset else []
    if watched and not (view.restrictions or view.versus_drug):
        table = verdict_table(watched, length=25 if source.is_private else len(watched))
        lead = f"{words.sentence(name)} is in {words.counted(len(table), 'watched pair')}."
        sections.append(Section("On the watchlist", lead, [table]))
    return sections


def _scores(source: Source, view: View, side: str, other: str) -> Section:
    scores, name = source.scores(view), view.product or view.drug or view.event
    where = f"In {view.dataset}{', with these filters' if view.restrictions else ''}"
    if not scores:
        return Section("Signals", f"{where}, no counted report has {name}.")
    n_signals, n_scored = source.count_signals(view)
    strongest = [
        row for row in scores.read(scores.table.slice(0, _DRAWN)) if row["is_ic_adjusted_signal"]
    ]
    lead = (
        f"{where}, {name} is in {words.counted(scores.first[f'n_{side}'], 'report')}, with "
        f"{words.counted(n_scored, other)}. {n_signals or 'None'} of those "
        f"{'signal' if n_signals > 1 else 'signals'}"
        f"{f' against {view.versus_drug}' if view.versus_drug else ''}"
        f"{f', and {strongest[0][other]} is the strongest' if strongest else ''}."
    )

    def pair(row: Row) -> View:
        return view.but(page="pair", tab="", **{other: row[other]})

    parts: list[Part] = [
        score_table(
            f"All {other}s"
            if len(scores) == n_scored
            else f"The first {len(scores)} of {n_scored:,} {other}s",
            scores,
            {other: pair},
        )
    ]
    if strongest:
        estimates = [
            Estimate(
                row[other] + (f", explained by {by}" if (by := row.get("explained_by")) else ""),
                row,
                "ic_adjusted",
                is_signal=True,
                view=pair(row),
            )
            for row in strongest
        ]
        chart = RowChart(
            title="Strongest signals",
            caption=f"{len(strongest)} of {n_signals:,}, by the lower limit.",
            answers=[scores],
            measures=["ic_adjusted"],
            **forest(estimates, "Adjusted IC (log2)", is_log2=True),
        )
        parts.insert(0, chart)
    return Section("Signals", lead, parts)


def score_table(
    title: str, scores: Answer, links: dict[str, Callable[[Row], View]], length: int = 25
) -> Table:
    has_ebgm = scores.table["ebgm"].null_count < len(scores)
    columns = [
        *(Column(side.capitalize(), side, link=link) for side, link in links.items()),
        Column("Cases", "n_both", "count"),
        Column("Expected", "expected_adjusted", "number"),
        Column("Adjusted IC (log2)", "ic_adjusted", "interval", flag="is_ic_adjusted_signal"),
        Column("ROR", "ror", "interval", flag="is_ror_signal"),
        *([Column("EBGM", "ebgm", "interval", flag="is_ebgm_signal")] if has_ebgm else []),
    ]
    caption = "A measure that signals is red."
    table = scores.table
    if "explained_by" in table.column_names and table["explained_by"].null_count < len(scores):
        columns.append(Column("Explained by", "explained_by"))
    return Table(title=title, caption=caption, answers=[scores], columns=columns, length=length)
