"""What a pair's cases have in common, and how they came to be counted."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from pvmart.pages import words
from pvmart.pages.answers import Answer
from pvmart.pages.parts import Column, Fact, Facts, Part, Section, Table, ratio_fact
from pvmart.pages.row_charts import Line, RowChart, bar
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.rows import Row

# Shares from which the page draws attention to a possible other explanation.
_LAWYERS, _INDICATION = 0.25, 0.1
_LEAST_TO_NAME = 5
# The first day of each span of the onset chart.
_ONSET_SPANS = {
    0: "The same day",
    1: "1 to 2 days",
    3: "3 to 7 days",
    8: "8 to 14 days",
    15: "15 to 30 days",
    31: "31 to 90 days",
    91: "91 to 365 days",
    366: "Over a year",
}


def pair_profile(source: Source, view: View) -> list[Section]:
    profile, onsets = (source.about_pair(name, view) for name in ("signal_profiles", "onset_times"))
    if not (row := profile.first):
        return [Section("The cases", "No report here has both the drug and the event.")]
    said = [
        f"{words.percent(row[key])} {quality}"
        for key, quality in [("share_serious", "serious"), ("share_fatal", "fatal")]
        if row[key] is not None
    ]
    lead = f"There {'is' if row['n_both'] == 1 else 'are'} {words.counted(row['n_both'], 'case')}"
    lead += f": {words.listed(said)}." if said else "."
    if row["n_with_onset"] > 1:
        lead += (
            " Half of those with dates began within "
            f"{words.counted(round(row['onset_days_median']), 'day')}."
        )
    parts: list[Part] = [
        Facts(
            title="Profile",
            caption="Each figure is among the cases that give that detail.",
            facts=list(_facts(row)),
            answers=[profile],
            measures=["weibull_shape"] if row["weibull_shape"] is not None else [],
        )
    ]
    if onsets.rows:
        parts.append(_onset(onsets, row))
    return [Section("The cases", lead, parts, list(profile_cautions(row)))]


def _facts(row: Row) -> Iterator[Fact]:
    yield Fact("Median age", words.age(row["median_age"]))
    for name in ("female", "serious", "hospitalized", "fatal"):
        yield Fact(name.capitalize(), words.percent(row[f"share_{name}"]))
    if row["n_with_onset"]:
        quartiles = (
            f"quartiles {words.count(row['onset_days_q1'])} and {words.count(row['onset_days_q3'])}"
        )
        yield Fact("Median days to onset", words.count(row["onset_days_median"]), quartiles)
    if row["weibull_shape"] is not None:
        yield ratio_fact("Weibull shape", row, "weibull_shape")
    for test, name in [
        ("dechallenge", "Abated on stopping"),
        ("rechallenge", "Came back on restarting"),
    ]:
        if known := row[f"n_{test}_positive"] + row[f"n_{test}_negative"]:
            yield Fact(
                name, words.count(row[f"n_{test}_positive"]), f"of {words.count(known)} that say"
            )


def profile_cautions(row: Row) -> Iterator[str]:
    if (row["share_from_lawyers"] or 0) >= _LAWYERS:
        share = words.percent(row["share_from_lawyers"])
        yield f"Lawyers sent {share} of the reports, so litigation may be driving them."
    if (row["share_event_is_indication"] or 0) >= _INDICATION:
        share = words.percent(row["share_event_is_indication"])
        yield f"In {share} of the reports, the event is also what the drug was given for."
    if (row["median_days_to_report"] or 0) > 365:
        yield (
            f"Reports came a median of {words.count(row['median_days_to_report'])} days after the "
            "event. Late reports often follow publicity or litigation."
        )


def _onset(onsets: Answer, profile: Row) -> RowChart:
    starts, totals = list(_ONSET_SPANS), Counter[int]()
    for row in onsets:
        totals[starts[bisect_right(starts, row["onset_days"]) - 1]] += row["n_reports"]
    most, n_dated = max(totals.values()), profile["n_with_onset"]
    lines = [
        Line(
            label,
            bar(100 * totals[day] / most),
            words.count(totals[day]),
            words.percent(totals[day] / n_dated),
        )
        for day, label in _ONSET_SPANS.items()
    ]
    n_before = profile["n_onset_before_start"]
    left_out = [
        f" Left out {why}: {words.count(n)}."
        for why, n in [
            ("for want of a full date", profile["n_both"] - n_dated - n_before),
            ("because the event came first", n_before),
        ]
        if n
    ]
    caption = (
        f"From the start of the drug, in {words.count(n_dated)} of "
        f"{words.counted(profile['n_both'], 'case')}.{''.join(left_out)} The spans widen."
    )
    return RowChart(
        title="Time to onset",
        caption=caption,
        lines=lines,
        headings=("Cases", "Share"),
        answers=[onsets],
    )


def pair_characteristics(source: Source, view: View) -> list[Section]:
    compared, flow = (
        source.about_pair(name, view) for name in ("signal_characteristics", "signal_flow")
    )
    if not compared.rows:
        return [Section("Cases and non-cases", "No report here has the drug.")]
    chart = flow_chart("Flow of reports", flow, flow.rows)
    if not compared.first["n_cases"]:
        return [Section("Cases and non-cases", "There is no case to compare.", [chart])]
    table = Table(
        title="Cases against non-cases",
        caption=(
            "Non-cases are the drug's reports without the event. Shares are among those that "
            "give the value."
        ),
        answers=[compared],
        columns=[
            Column(
                "Characteristic",
                "characteristic",
                write=lambda row: words.covariate(row["characteristic"]),
            ),
            Column(
                "Value", "value", write=lambda row: words.value(row["characteristic"], row["value"])
            ),
            Column("Cases", "n_cases", "count"),
            Column("Share of cases", "share_of_cases", "percent"),
            Column("Non-cases", "n_non_cases", "count"),
            Column("Share of non-cases", "share_of_non_cases", "percent"),
            Column("Difference", "standardised_difference", "number"),
        ],
        length=100,
    )
    # A handful of cases can differ widely by chance.
    common = [row for row in compared.rows[1:] if row["n_cases"] >= _LEAST_TO_NAME]
    top = max(common, key=lambda row: row["standardised_difference"] or 0, default=compared.first)
    whole = compared.first
    lead = (
        f"Nothing clearly sets the {words.counted(whole['n_cases'], 'case')} apart from the drug's "
        f"{words.counted(whole['n_non_cases'], 'other report')}."
    )
    if (top["standardised_difference"] or 0) > 0.1:
        feature = words.feature(f"{top['characteristic']}={top['value']}")
        lead = (
            f"What most sets the cases apart is “{feature}”: "
            f"{words.percent(top['share_of_cases'])}, "
            f"against {words.percent(top['share_of_non_cases'])} of the drug's other reports."
        )
    return [Section("Cases and non-cases", lead, [chart, table])]


def flow_chart(title: str, answer: Answer, steps: list[Row]) -> RowChart:
    """The reports left after each step that removed any."""
    most = steps[0]["reports_left"] or 1
    lines = [
        Line(
            f"Left out: {step['step']}" if n else words.sentence(step["step"]),
            bar(max(100 * step["reports_left"] / most, 0.4)),
            words.count(step["reports_removed"]) if n else "",
            words.count(step["reports_left"]),
        )
        for n, step in enumerate(steps)
        if not n or step["reports_removed"]
    ]
    return RowChart(title=title, lines=lines, headings=("Removed", "Left"), answers=[answer])
