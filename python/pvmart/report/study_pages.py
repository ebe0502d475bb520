"""Draws a vigiPoint study as the paper does: bars for the subset, and marks for comparators."""

from typing import Any

from markupsafe import Markup

from pvmart.report.figures import BLUE, GREY, INK, LIGHT, YELLOW, as_svg, new_axes, shortened
from pvmart.report.rendering import percent
from pvmart.report.tables import Tables
from pvmart.rows import Row, grouped

_MARK_COLOURS = (INK, "#9aa5b1", "#7c3aed", "#059669", "#db2777")
_KEY_COLOURS = {"over": YELLOW, "under": BLUE}
_IN_OWN_ORDER = ("age_group", "year", "age")


class StudyPages:
    def __init__(self, tables: Tables) -> None:
        subset = ("study", "subset")
        self.subsets = grouped(tables["study_subsets"], "study")
        self.features = grouped(tables["key_features"], *subset)
        self.shares = grouped(tables["key_feature_comparisons"], *subset, "covariate")
        self.ages = grouped(tables["key_feature_distributions"], *subset)
        self.chance = grouped(tables["key_feature_permutations"], *subset)

    def context(self, study: str) -> dict[str, Any]:
        subsets = grouped(self.subsets[study], "subset")
        return {"study": study, "subsets": [self._subset(rows) for rows in subsets.values()]}

    def _subset(self, comparisons: list[Row]) -> dict[str, Any]:
        key = comparisons[0]["study"], comparisons[0]["subset"]
        colours = {
            row["comparator"]: _MARK_COLOURS[position % len(_MARK_COLOURS)]
            for position, row in enumerate(comparisons)
        }
        features = [row for row in self.features[key] if row["subset_share"] is not None]
        key_features = [row for row in features if row["is_key"]]
        return comparisons[0] | {
            "comparators": [row | {"colour": colours[row["comparator"]]} for row in comparisons],
            "chance": next(iter(self.chance[key]), None),
            "key_features": sorted(key_features, key=lambda row: -abs(row["log2_or"])),
            "ages": self.ages[key] and _ages(self.ages[key], colours),
            "panels": {
                covariate: _bars(rows, self.shares[*key, covariate], colours)
                for covariate, rows in grouped(features, "covariate").items()
            },
        }


def _natural_order(row: Row) -> tuple[bool, int, str]:
    digits = row["value"][: len(row["value"]) - len(row["value"].lstrip("0123456789"))]
    return "days" not in row["value"], int(digits or 0), row["value"]


def _bars(features: list[Row], comparisons: list[Row], colours: dict[str, str]) -> Markup:
    if features[0]["covariate"] in _IN_OWN_ORDER:
        features = sorted(features, key=_natural_order)
    axes = new_axes(5.2, 0.06 + 0.22 * len(features), left=2.2, right=1, bottom=0.03, top=0.03)
    axes.set_axis_off()
    position = {row["value"]: y for y, row in enumerate(features)}
    shares = [row["subset_share"] for row in features]
    fills = [_KEY_COLOURS[row["direction"]] if row["is_key"] else LIGHT for row in features]
    axes.barh(range(len(features)), shares, height=0.68, color=fills)
    for comparator, rows in grouped(comparisons, "comparator").items():
        known = [r for r in rows if r["comparator_share"] is not None and r["value"] in position]
        marks, ys = [r["comparator_share"] for r in known], [position[r["value"]] for r in known]
        axes.plot(marks, ys, "|", color=colours[comparator], markersize=14, mew=2, clip_on=False)
        shares += marks
    outside: dict[str, Any] = {"transform": axes.get_yaxis_transform(), "va": "center"}
    for y, row in enumerate(features):
        style = outside | {"weight": "bold" if row["is_key"] else "normal"}
        label = shortened(row["value"], 34) + (" *" if row["is_defining"] else "")
        axes.text(-0.03, y, label, ha="right", **style)
        both = f"{percent(row['subset_share'])} vs {percent(row['comparator_share'])}"
        axes.text(1.04, y, both, color=INK if row["is_key"] else GREY, **style)
    axes.set(xlim=(0, max(shares) or 1), ylim=(len(features) - 0.5, -0.5))
    return as_svg(axes)


def _ages(rows: list[Row], colours: dict[str, str]) -> Markup:
    axes = new_axes(10.6, 1.9, left=0.65)
    observed = {row["value"]: row["subset_with"] for row in rows}
    years = range(max(observed) + 1)
    edges = [year - 0.5 for year in range(len(years) + 1)]
    axes.stairs([observed.get(year, 0) for year in years], edges, fill=True, color=LIGHT, lw=0)
    for comparator, own in grouped(rows, "comparator").items():
        expected = {row["value"]: row["expected"] or 0 for row in own}
        axes.plot(
            years, [expected.get(year, 0) for year in years], color=colours[comparator], lw=1.2
        )
    axes.set(xlabel="Age in years: observed (bars) and expected (lines)", ylabel="Reports")
    axes.set_xlim(edges[0], edges[-1])
    return as_svg(axes)
