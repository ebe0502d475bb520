"""What health records show, for a pair, a drug or an event."""

from pvmart.pages import words
from pvmart.pages.answers import Answer
from pvmart.pages.drawing import BLUE, GREY, INK, LIGHT, Scale
from pvmart.pages.evidence import has_data
from pvmart.pages.parts import Column, Fact, Facts, Part, Section, Table, ratio_fact
from pvmart.pages.plots import Plot
from pvmart.pages.small_counts import LEAST_SHOWN, is_withheld
from pvmart.pages.source import Source
from pvmart.pages.view import View

_TITLE = "Health records"
_VERDICTS = {
    "signal": "That is a signal.",
    "no signal": "That is no signal.",
    "too few": "That is too few to see an effect.",
}


def pair_in_records(source: Source, view: View) -> list[Section]:
    evidence = source.evidence(view)
    found = [row for row in evidence if row["source"] == "health records" and has_data(row)]
    if not (found and found[0]["matched_as"]):
        return [Section(_TITLE, "The health records lack this drug or this event.")]
    row = found[0]
    pair = {"drug": row["drug"], "event": row["matched_as"]}
    months = source.rows_of("chronograph", **pair)
    risks = source.rows_of("active_comparator_risks", **pair, dataset=row["dataset"])
    facts = [
        Fact(
            "Cases",
            words.count_in(row, "n_cases"),
            f"of {words.count_in(row, 'n_exposed')} new users",
        ),
        Fact("Expected", words.number(row["expected"])),
        ratio_fact("Ratio", row, "ratio", row["verdict"] == "signal"),
        Fact("Smallest ratio it could detect", words.number(row["detectable_ratio"])),
    ]
    design = f"The design is the {row['design']}, and each design has its own patients."
    if row["measure"] == "ic_delta":
        design += " It is no effect size. A case series is run only for pairs on the watchlist."
    parts: list[Part] = [
        Facts(
            title="Estimate",
            caption=design,
            facts=facts,
            answers=[evidence],
            measures=["ratio", "withheld"],
        )
    ]
    if months.rows:
        parts.append(_chronograph(months))
    if risks.rows:
        parts.append(_cohorts(risks))
    lead = (
        f"Of {words.count_in(row, 'n_exposed')} new users of {row['drug']}, "
        f"{words.count_in(row, 'n_cases')} had {view.event} within "
        f"{source.settings['risk_window_days']} days. {_VERDICTS[row['verdict']]}"
    ).replace("<", "fewer than ")
    cautions = [
        f"It does not signal against new users of {each['drug_group']}: the adjusted ratio is "
        f"{words.interval(each, 'risk_ratio')}."
        for each in risks.rows
        if row["verdict"] == "signal"
        and each["risk_ratio"] is not None
        and not (each["is_risk_ratio_signal"] or each["withheld_because"])
    ]
    return [Section(_TITLE, lead, parts, cautions)]


def _chronograph(months: Answer) -> Plot:
    rows = sorted(months.rows, key=lambda row: row["month"])
    most = max(max(row["observed"] or LEAST_SHOWN, row["expected"] or 0) for row in rows)
    plot = Plot(
        title="Chronograph",
        caption="All who started the drug, with the outcome in each month before and after. This "
        "includes patients whom the design above leaves out, so the counts differ. Month 0 is the "
        f"day of the prescription. A dot stands for 1 to {LEAST_SHOWN - 1} patients.",
        answers=[months],
        x=Scale(rows[0]["month"] - 0.5, rows[-1]["month"] + 0.5),
        y=Scale(0, 1.08 * most),
        x_title="Months from the first prescription",
        y_title="Patients",
        least_step=1,
        legend=[(LIGHT, "before"), (BLUE, "after"), (INK, "expected from all drugs")],
    )
    for sign, colour in [(-1, LIGHT), (0, GREY), (1, BLUE)]:
        side = [row for row in rows if (row["month"] > 0) - (row["month"] < 0) == sign]
        plot.bars(((row["month"], row["observed"] or 0) for row in side), colour)
        for row in side:
            if is_withheld(row, "observed"):
                plot.dot((row["month"], LEAST_SHOWN / 2), colour, 2.5)
    plot.line(((row["month"], row["expected"] or 0) for row in rows), INK)
    return plot


def _cohorts(risks: Answer) -> Table:
    columns = [
        Column("Against", "drug_group"),
        Column("Cases", "n_cases", "count"),
        Column("New users", "n_exposed", "count"),
        Column("Their cases", "comparator_cases", "count"),
        Column("Their new users", "comparator_exposed", "count"),
        Column("Crude ratio", "crude_risk_ratio", "number"),
        Column("Adjusted risk ratio", "risk_ratio", "interval", flag="is_risk_ratio_signal"),
        Column("Caution", "withheld_because"),
    ]
    return Table(title="Against new users of similar drugs", answers=[risks], columns=columns)


def subject_in_records(source: Source, view: View) -> list[Section]:
    scores = source.record_signals(view)
    if not scores:
        return [Section(_TITLE, "The health records have no new user with a case.")]
    n_signals = scores.count_true("is_ic_delta_signal")
    pairs = f"followed {view.drug}" if view.drug else f"came before {view.event}"
    lead = (
        f"In health records, {words.counted(len(scores), 'event' if view.drug else 'drug')} "
        f"{pairs}, with {words.counted(n_signals, 'signal')} among them."
    )
    return [Section(_TITLE, lead, [record_signal_table("After starting the drug", scores)])]


def record_signal_table(title: str, scores: Answer, length: int = 25) -> Table:
    columns = [
        Column("Drug", "drug", link=lambda row: View("drug", row["drug"], tab="records")),
        Column(
            "Event",
            "description",
            link=lambda row: View("pair", row["drug"], row["description"], tab="records"),
        ),
        Column("Window", "dataset", write=lambda row: words.window(row["dataset"])),
        Column("Cases", "n_risk", "count"),
        Column("New users", "n_exposed", "count"),
        Column("Expected from other drugs", "expected_risk", "number"),
        Column("IC delta (log2)", "ic_delta", "interval", flag="is_ic_delta_signal"),
    ]
    return Table(title=title, answers=[scores], columns=columns, length=length)
