"""How well each method finds what is already known."""

import pyarrow.compute as pc

from pvmart.pages import words
from pvmart.pages.answers import Answer
from pvmart.pages.drawing import INK, LIGHT, Scale
from pvmart.pages.parts import Column, Page, Part, Section, Table
from pvmart.pages.plots import Plot
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.rows import Row, grouped

# Okabe and Ito's colours and two of Tol's, which colour-blind readers can tell apart.
_METHODS = {
    "ror": ("#0072b2", "ROR"),
    "prr": ("#56b4e9", "PRR"),
    "ic": ("#009e73", "IC"),
    "ic_adjusted": ("#b8a900", "Adjusted IC"),
    "ic_net": ("#d55e00", "Net IC"),
    "ebgm": ("#e69f00", "EBGM"),
    "ic_delta": ("#cc79a7", "IC delta"),
    "risk_ratio": ("#332288", "Cohort study"),
    "rate_ratio": ("#882255", "Case series"),
}


def roc_page(source: Source, view: View) -> Page:
    summary, curves = source.rows_of("roc_summary"), source.rows_of("roc_curves")
    scored = [row for row in summary if row["auc"] is not None]
    points = grouped(curves, "drug", "reference_set", "dataset")
    sections = []
    for (drug, reference), rows in grouped(scored, "drug", "reference_set").items():
        title = (f"Known effects of {drug}" if drug else "Reference pairs") + (
            f": {reference}" if reference else ""
        )
        parts: list[Part] = []
        for dataset, areas in grouped(rows, "dataset").items():
            own = pc.field("dataset") == dataset
            for name, value in [("drug", drug), ("reference_set", reference)]:
                own &= pc.field(name).is_null() if value is None else pc.field(name) == value
            columns = [
                Column("Method", "method", write=lambda row: _method(row["method"])),
                Column("AUC", "auc", "interval"),
                Column("Partial", "standardised_partial_auc", "number"),
            ]
            parts += [
                _curves(
                    f"{title}, in {words.dataset(dataset)}",
                    curves.only(own),
                    points[drug, reference, dataset],
                    areas[0],
                ),
                Table(
                    title=f"Areas: {title.lower()}, in {words.dataset(dataset)}",
                    answers=[summary.only(own)],
                    columns=columns,
                    length=2 * len(_METHODS),
                    is_wide=False,
                ),
            ]
        best = max(rows, key=lambda row: row["auc"])
        lead = (
            f"The largest area is {words.interval(best, 'auc')}, for {_method(best['method'])} in "
            f"{words.dataset(best['dataset'])}."
        )
        sections.append(Section(title, lead, parts))
    lead = "No dataset has both a positive and a negative control, so there is no curve to draw."
    if aucs := [row["auc"] for row in scored]:
        lead = (
            "The methods rank known effects above the rest with areas of "
            f"{words.number(min(aucs))} to {words.number(max(aucs))}, where 0.5 is chance."
        )
    return Page("ROC curves", [Section("", lead), *sections], kind="How well the methods do")


def _method(method: str) -> str:
    measure = method.removesuffix("_lower")
    name = _METHODS[measure][1] if measure in _METHODS else measure.replace("_", " ")
    return name if measure == method else f"{name}, lower limit"


def _curves(title: str, answer: Answer, points: list[Row], sizes: Row) -> Plot:
    curves = grouped(points, "method")
    measures = dict.fromkeys(method.removesuffix("_lower") for method in curves)
    left_out = f" {sizes['n_left_out']:,} more were left out." if sizes["n_left_out"] else ""
    plot = Plot(
        title=title,
        caption=f"{sizes['n_positives']:,} positives and {sizes['n_negatives']:,} negatives, of "
        f"which {sizes['n_positives_seen'] + sizes['n_negatives_seen']:,} were seen.{left_out} "
        "Solid lines rank by the lower limit, and dashed ones by the estimate.",
        answers=[answer],
        x=Scale(0, 1.001),
        y=Scale(0, 1.001),
        x_title="False positive rate",
        y_title="True positive rate",
        height=250,
        legend=[_METHODS.get(name, (INK, name)) for name in measures],
        is_wide=False,
    )
    plot.line([(0, 0), (1, 1)], LIGHT)
    for method, curve in curves.items():
        colour, _ = _METHODS.get(method.removesuffix("_lower"), (INK, ""))
        places = ((row["false_positive_rate"], row["true_positive_rate"]) for row in curve)
        plot.line(places, colour, is_dashed=not method.endswith("_lower"))
    return plot
