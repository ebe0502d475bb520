"""vigiPoint for any set of reports, narrowed a feature at a time."""

from collections.abc import Sequence

import pyarrow.compute as pc

from pvmart.pages import words
from pvmart.pages.answers import Answer, call
from pvmart.pages.drawing import BLUE, INK, LIGHT, YELLOW
from pvmart.pages.listing import study_query
from pvmart.pages.parts import Column, Link, Part, Section, Table
from pvmart.pages.row_charts import Line, RowChart, bar, tick
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.rows import Row, grouped

MARK_COLOURS = (INK, "#7c3aed", "#047857", "#db2777", "#8a97a0")
_KEY_COLOURS = {"over": YELLOW, "under": BLUE}
_LEGEND = [(YELLOW, "commoner"), (BLUE, "rarer"), (LIGHT, "not a key feature")]
_PANELS = ("sex", "age_group", "reporter", "country", "serious", "year")
_IN_OWN_ORDER = ("age_group", "year", "age")
_MOST_IN_PANEL = 10
DESCRIBES = "A key feature describes reporting. It does not show that anything causes anything."


def key_features(source: Source, view: View) -> list[Section]:
    names = {"drug": view.drug, "event": view.event, "versus_drug": view.versus_drug}
    rows = call(
        "key_features_of",
        **names,
        report_query=study_query(view),
        dataset=view.dataset,
        **view.restrictions,
        only_key="false",
    )
    if view.page == "pair" and not source.scores(view.but(versus_drug="")).first.get("n_both"):
        return [Section("Key features", "No report here has both the drug and the event.")]
    scored = source.ask(f"from {rows}\norder by abs(log2_or) desc, covariate, value")
    keys = scored.only(pc.field("is_key"))
    comparator = (
        f"the other reports of {view.versus_drug}" if view.versus_drug else "all other reports"
    )
    shown = grouped(scored.only(pc.field("covariate").isin(_PANELS)).rows, "covariate")
    panels = [
        share_panel(shown[name], {comparator: shown[name]}, scored, view)
        for name in _PANELS
        if name in shown
    ]
    parts: list[Part] = [panel for panel in panels if panel.lines]
    if keys:
        shares = [Column(words.sentence(comparator), "comparator_share", "percent")]
        parts.insert(0, key_feature_table("Key features", keys, shares, view))
    sizes = pc.add(scored.table["subset_with"], scored.table["subset_without"])
    lead = summarise(pc.max(sizes).as_py() or 0, keys.rows, comparator)
    return [Section("Key features", lead, parts)]


def summarise(n_reports: int, keys: Sequence[Row], comparators: str) -> str:
    reports = f"these {n_reports:,} reports apart from {comparators}"
    if not keys:
        return f"No feature clearly sets {reports}."
    clauses = [
        f"{word}: {words.listed([_in_words(row) for row in rows[:3]])}."
        for direction, word in [("over", "Commoner"), ("under", "Rarer")]
        if (rows := [row for row in keys if row["direction"] == direction])
    ]
    return " ".join(
        [f"{words.counted(len(keys), 'feature')} set{'s' * (len(keys) == 1)} {reports}.", *clauses]
    )


def _in_words(row: Row) -> str:
    name, value = row["covariate"], words.value(row["covariate"], row["value"])
    if row["value"] in ("yes", "no"):
        return name if value == "yes" else f"not {name}"
    wordings = {
        "missing": "no {} given",
        "reporter": "{} reports",
        "age_group": "age {}",
        "year": "received in {}",
        "report_type": "{} reports",
    }
    return wordings.get(name, "{}").format(value)


def narrowed(view: View, row: Row, tab: str) -> View | None:
    """The view's reports that have the row's feature."""
    name = row["covariate"]
    # A second value of a covariate would be an alternative to the first, and so not narrow it.
    is_taken = any(each.partition("=")[0] == name for each in view.features)
    if not row["subset_with"] or name.endswith(" range") or is_taken:
        return None
    return view.with_feature(f"{name}={row['value']}", tab)


def key_feature_table(title: str, keys: Answer, more: Sequence[Column], view: View) -> Table:
    def actions(row: Row) -> list[Link]:
        return [
            Link("Narrow", narrowed(view, row, "features")),
            Link("List", narrowed(view, row, "listing")),
        ]

    columns = [
        Column("Kind", "covariate", write=lambda row: words.covariate(row["covariate"])),
        Column("Feature", "value", write=lambda row: words.value(row["covariate"], row["value"])),
        Column("Is", "direction", "direction"),
        Column("Reports", "subset_with", "count"),
        Column("Share here", "subset_share", "percent"),
        *more,
        Column("Log2 odds ratio", "log2_or", "interval"),
        Column("Look closer", "", "actions", write=actions),
    ]
    caption = (
        "The largest difference first. Shares are among the reports that give the detail. "
        f"{DESCRIBES}"
    )
    return Table(title=title, caption=caption, answers=[keys], columns=columns, length=100)


def share_panel(
    features: list[Row], comparators: dict[str, list[Row]], answer: Answer, view: View
) -> RowChart:
    """As in the paper: a bar for the subset's share, and a mark for each comparator's."""
    name = features[0]["covariate"]
    # What the definition rules out is no finding.
    known = [
        row
        for row in features
        if row["subset_share"] is not None and (row["subset_with"] or not row["is_defining"])
    ]
    shown = sorted(known, key=lambda row: (not row["is_key"], -row["subset_share"], row["value"]))
    shown = shown[:_MOST_IN_PANEL]
    in_own_order = name in _IN_OWN_ORDER or name.endswith(" range")
    shown.sort(key=_natural_order if in_own_order else lambda row: -row["subset_share"])
    marks = [
        {row["value"]: row["comparator_share"] for row in rows} for rows in comparators.values()
    ]
    shares = [[row["subset_share"], *(each.get(row["value"]) for each in marks)] for row in shown]
    most = max((share or 0 for own in shares for share in own), default=0) or 1
    colours = [MARK_COLOURS[n % len(MARK_COLOURS)] for n in range(len(marks))]
    letters = tuple(chr(ord("A") + n) for n in range(len(marks)))
    names = [
        f"{letter if len(letters) > 1 else 'Others'}: {name}"
        for letter, name in zip(letters, comparators, strict=True)
    ]
    lines = []
    for row, (own, *others) in zip(shown, shares, strict=True):
        drawn = bar(100 * own / most, _KEY_COLOURS[row["direction"]] if row["is_key"] else LIGHT)
        for share, colour in zip(others, colours, strict=True):
            drawn += "" if share is None else tick(100 * share / most, colour)
        label = words.value(name, row["value"]) + (" *" if row["is_defining"] else "")
        against = tuple(map(words.percent, others))
        lines.append(
            Line(label, drawn, words.percent(own), against, view=narrowed(view, row, "features"))
        )
    # With one value for all, or none in the subset, a chart shows nothing.
    is_uniform = all(share == 1 for own in shares for share in own)
    is_empty = not any(row["subset_share"] or row["is_key"] for row in shown)
    is_whole = len(shown) == len(known) and (in_own_order or len(known) < 6)
    return RowChart(
        title=words.covariate(name),
        caption=("" if is_whole else "Key features and the commonest values only. ")
        + ("* follows from how the reports were chosen." * any(r["is_defining"] for r in shown)),
        lines=[] if is_uniform or is_empty else lines,
        headings=("Here", letters if len(letters) > 1 else "Others"),
        legend=[*_LEGEND, *zip(colours, names, strict=True)],
        answers=[answer],
        is_wide=False,
    )


def _natural_order(row: Row) -> tuple[bool, int, str]:
    digits = row["value"][: len(row["value"]) - len(row["value"].lstrip("0123456789"))]
    return "days" not in row["value"], int(digits or 0), row["value"]
