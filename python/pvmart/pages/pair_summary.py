"""A pair's scores, trend and other sources."""

from collections.abc import Iterator
from datetime import date

import pyarrow.compute as pc

from pvmart.pages import words
from pvmart.pages.answers import Answer, equals
from pvmart.pages.drawing import BLUE, GREY, RED, Scale
from pvmart.pages.evidence import evidence_forest, has_data, source_name
from pvmart.pages.pair_cases import profile_cautions
from pvmart.pages.parts import Custom, Fact, Facts, Part, Section, ratio_fact
from pvmart.pages.plots import Plot
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.rows import Row


def pair_summary(source: Source, view: View) -> list[Section]:
    evidence = source.evidence(view)
    if not view.dataset:
        verdicts = [f"{source_name(row)}, {row['verdict']}." for row in evidence if has_data(row)]
        lead = " ".join(["No dataset of reports has both this drug and this event.", *verdicts])
        return [Section("Summary", lead, [evidence_forest(evidence, "")] if verdicts else [])]

    scores, trend = source.scores(view), source.about_pair("signal_trends", view)
    row, is_narrowed = scores.first, bool(view.restrictions or view.versus_drug)
    parts: list[Part] = [_scores(scores, view)]
    if trend.rows and row["n_both"]:
        parts.append(_trend(trend, float(source.settings["ic_threshold"]), view))
    caption = "From whole datasets, whatever the filters." if is_narrowed else ""
    parts.append(evidence_forest(evidence, caption))
    lead = _lead(row, view, int(source.settings["min_reports"]))
    elsewhere = [
        source_name(other).lower()
        for other in evidence.rows
        if other["verdict"] == "signal" and other["dataset"] != view.dataset
    ]
    if elsewhere:
        lead += f" It {'also' if row['is_ic_adjusted_signal'] else 'does'} signal"
        lead += f"{'s' if row['is_ic_adjusted_signal'] else ''} in {words.listed(elsewhere)}."
    cautions = list(_cautions(row, evidence.rows, view))
    # The report has every tab on one page.
    if source.is_private and row["is_ic_adjusted_signal"]:
        cautions += profile_cautions(source.about_pair("signal_profiles", view).first)
    if source.is_private and row["n_both"] and not is_narrowed:
        parts.append(_decision(source, view, row))
    return [Section("Summary", lead, parts, cautions)]


def _decision(source: Source, view: View, scores: Row) -> Custom:
    """The pair's place in the review if it has one. Any pair can be given a decision."""
    pair = {"dataset": view.dataset, "drug": view.drug, "event": view.event}
    reviewed = source.ask(f"from signal_review where {equals(pair)}").first
    period = source.rows_of("review_tiers").only(pc.field("dataset") == view.dataset).first
    unlisted = pair | {name: scores[name] for name in ("n_both", "ic_lower")}
    unlisted |= dict.fromkeys(["priority", "status", "n_fatal"])
    return Custom(
        kind="own_decision",
        title="Decision",
        caption=f"In the review: {reviewed['reason']}."
        if reviewed
        else "This pair is not in the review. A decision adds it at the next build.",
        content={"row": reviewed or unlisted | {"data_through": period.get("data_through")}},
    )


def _lead(row: Row, view: View, min_reports: int) -> str:
    where = f"In {view.dataset}{', with these filters' if view.restrictions else ''}"
    if not row["n_drug"]:
        return f"{where}, no report has {view.product or view.drug}."
    against = f" against {view.versus_drug}" if view.versus_drug else ""
    if row["is_ic_adjusted_signal"]:
        verdict = f"That is a signal{against}: a reason to look closer, not proof of cause."
    elif max(row["n_both"], row["expected_adjusted"] or 0) < min_reports:
        verdict = "That is too few to judge."
    else:
        verdict = f"That is no signal{against}, which does not show that the drug is safe."
    return (
        f"{where}, {view.event} is in {words.count(row['n_both'])} of the "
        f"{words.counted(row['n_drug'], 'report')} for {view.product or view.drug}, where "
        f"{words.number(row['expected_adjusted'])} would be expected. {verdict}"
    )


def _scores(scores: Answer, view: View) -> Facts:
    row = scores.first
    among = f"among {words.counted(row['n_total'], 'report')}"
    facts = [
        Fact("Cases", words.count(row["n_both"]), among, view=view.but(tab="listing")),
        Fact("Expected", words.number(row["expected_adjusted"])),
    ]
    if not row["n_both"]:
        return Facts(title="Scores", facts=facts, answers=[scores], measures=["expected_adjusted"])
    facts += [
        ratio_fact("Adjusted IC (log2)", row, "ic_adjusted", row["is_ic_adjusted_signal"]),
        ratio_fact("ROR", row, "ror", row["is_ror_signal"]),
        ratio_fact("PRR", row, "prr", row["is_prr_signal"]),
    ]
    measures = ["expected_adjusted", "ic_adjusted", "ror", "prr"]
    if row["ebgm"] is not None:
        facts.append(ratio_fact("EBGM", row, "ebgm", row["is_ebgm_signal"]))
        measures.append("ebgm")
    caption = "A measure that signals is red."
    if view.restrictions.keys() - {"product", "route"}:
        caption += " The filters also narrow the reports that the drug is compared with."
    return Facts(title="Scores", caption=caption, facts=facts, answers=[scores], measures=measures)


def _cautions(row: Row, evidence: list[Row], view: View) -> Iterator[str]:
    for other in evidence:
        if other["dataset"] == view.dataset and other["explained_by"]:
            yield (
                f"In all of {view.dataset}, it does not signal once other drugs on the same "
                f"reports are allowed for, chiefly {other['explained_by']}."
            )
    if row["is_ic_signal"] and not row["is_ic_adjusted_signal"]:
        yield (
            "It signals before adjustment, as in the review, and not after. Who takes the drug, "
            "or when it was reported, may explain it."
        )
    if row["is_ic_adjusted_signal"] and not row["is_ic_signal"]:
        yield "It signals only after adjustment, so a few strata may account for it."


def first_signalled(trend: list[Row]) -> str:
    first = trend[0]["first_ic_signal"]
    if first is None:
        return "By the unadjusted IC, it has not signalled at the end of any period."
    now = "" if trend[-1]["is_ic_signal"] else " It no longer does."
    if first == trend[0]["period_end"]:
        return f"By the unadjusted IC, it was a signal already at the start, in {first:%B %Y}.{now}"
    return f"By the unadjusted IC, it first signalled in {first:%B %Y}.{now}"


def _trend(trend: Answer, threshold: float, view: View) -> Plot:
    rows = trend.rows
    days = [row["period_end"].toordinal() for row in rows]
    ic, lower, upper = ([row[name] for row in rows] for name in ("ic", "ic_lower", "ic_upper"))
    margin = max(15, (days[-1] - days[0]) / 40)
    against = "It is against all other reports." if view.versus_drug else ""
    plot = Plot(
        title="Trend",
        caption=f"{first_signalled(rows)} Each point scores all the reports received by then, "
        f"and is red if it signals. The band is the interval. {against}",
        answers=[trend],
        measures=["ic"],
        x=Scale(days[0] - margin, days[-1] + margin),
        # With no report yet, the lower limit is far down, and would flatten the rest.
        y=Scale(
            max(min(*lower, threshold), min(min(ic) - 1, -3)) - 0.2, max(*upper, threshold) + 0.3
        ),
        x_title="Reports received up to",
        y_title="IC (log2)",
        x_ticks=[(day, f"{date.fromordinal(day):%b %Y}") for day in days[:: -(-len(days) // 4)]],
    )
    plot.area(
        [*zip(days, lower, strict=True), *zip(days[::-1], upper[::-1], strict=True)], BLUE, 0.14
    )
    plot.line([(plot.x.low, threshold), (plot.x.high, threshold)], GREY, is_dashed=True)
    plot.line(zip(days, ic, strict=True), BLUE)
    if len(rows) == 1:
        plot.line([(days[0], lower[0]), (days[0], upper[0])], BLUE)
    for day, row in zip(days, rows, strict=True):
        tip = (
            f"{row['period_end']}: {words.interval(row, 'ic')}, "
            f"{words.counted(row['n_both'], 'case')}"
        )
        colour = RED if row["is_ic_signal"] else BLUE
        plot.dot((day, row["ic"]), colour, 3.5 if len(rows) < 30 else 2.2, tip)
    return plot
