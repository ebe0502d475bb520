"""The figures on a drug's page."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.ticker import FuncFormatter, MaxNLocator

from pvmart.report.figures import BLUE, GREY, INK, LIGHT, RED, as_svg, new_axes, shortened
from pvmart.report.rendering import count, interval
from pvmart.rows import Row

_PANEL = 5.2, 2.3
_TEXT_WIDTH = 2.1
_ONSET_BINS = {
    0: "0",
    1: "1–2",
    3: "3–7",
    8: "8–14",
    15: "15–30",
    31: "31–90",
    91: "91–365",
    366: "366+",
}


@dataclass(frozen=True)
class ForestLine:
    """A heading, or an estimate with its limits in log2. Without them, only the text shows."""

    label: str
    limits: tuple[float, float, float] | None = None
    n_cases: int | None = None
    text: str = ""
    is_signal: bool = False
    is_heading: bool = False


def ratio_line(label: str, row: Row, name: str, n_cases: int, is_signal: bool) -> ForestLine:
    """A line for the ratio NAME. With no cases, a ratio shows only its zero-cell correction."""
    if not n_cases or row[name] is None:
        return ForestLine(label, n_cases=n_cases)
    lower, estimate, upper = (math.log2(row[name + end]) for end in ("_lower", "", "_upper"))
    return ForestLine(label, (lower, estimate, upper), n_cases, interval(row, name), is_signal)


def forest(lines: list[ForestLine], axis_label: str, width: float, label_width: float) -> Markup:
    axes = new_axes(width, 0.75 + 0.21 * len(lines), label_width, right=_TEXT_WIDTH, top=0.25)
    outside = axes.get_yaxis_transform()
    inch = 1 / (width - label_width - _TEXT_WIDTH)

    def write(inches: float, y: float, text: str, **style: Any) -> None:
        axes.text((inches > 0) + inches * inch, y, text, transform=outside, va="center", **style)

    write(0.5, -1, "Cases", ha="right", color=GREY)
    write(0.62, -1, "Ratio (interval)", color=GREY)
    for y, line in enumerate(lines):
        colour = RED if line.is_signal else INK
        label = shortened(line.label, 70 if line.is_heading else int(label_width * 16))
        if line.is_heading:
            write(0.02 - label_width, y, label, weight="bold")
            continue
        write(0.14 - label_width, y, label)
        write(0.5, y, count(line.n_cases), ha="right")
        write(0.62, y, line.text, color=colour if line.limits else GREY)
        if line.limits:
            axes.plot(line.limits, [y] * 3, "-s", color=colour, markevery=[1], markersize=5, lw=1.3)

    # The interval around a case or two is let run off the axis, so that the rest stay legible.
    ends = [
        end
        for line in lines
        if line.limits
        for end in (line.limits if (line.n_cases or 0) > 2 else line.limits[1:2])
    ]
    axes.set_xlim(max(min([*ends, -0.7]), -10) - 0.3, min(max([*ends, 1]), 20) + 0.3)
    axes.set(ylim=(len(lines) - 0.4, -0.6), yticks=[], xlabel=axis_label)
    axes.axvline(0, color=GREY, lw=0.8, ls=":")
    axes.spines["left"].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator(int(1.6 / inch) + 1, integer=True))
    axes.xaxis.set_major_formatter(FuncFormatter(_as_ratio))
    return as_svg(axes)


def _as_ratio(log2: float, _: int) -> str:
    return f"{2**log2:,.0f}" if log2 >= 0 else f"1/{2**-log2:,.0f}"


def trend(rows: list[Row], threshold: float) -> Markup:
    axes = new_axes(*_PANEL)
    days = date2num([row["period_end"] for row in rows])
    ic, lower, upper = (np.array([row[n] for row in rows]) for n in ("ic", "ic_lower", "ic_upper"))
    axes.fill_between(days, lower, upper, color=BLUE, alpha=0.16, lw=0)
    axes.plot(days, ic, color=BLUE, marker="o", markersize=3 if len(rows) < 30 else 0)
    axes.axhline(threshold, color=GREY, lw=0.8, ls=":")
    for day, row in zip(days, rows, strict=True):
        if row["period_end"] == row["first_ic_signal"]:
            axes.plot(
                [day] * 3,
                [row["ic_lower"], row["ic"], row["ic_upper"]],
                "-o",
                color=RED,
                markevery=[1],
            )
    if len(rows) == 1:
        axes.set_xlim(days[0] - 200, days[0] + 200)
    # With no report yet, the lower limit is far down, and would flatten the rest.
    axes.set_ylim(
        max(min(lower.min(), threshold), min(ic.min() - 1, -3)) - 0.2,
        max(upper.max(), threshold) + 0.3,
    )
    locator = AutoDateLocator(minticks=3, maxticks=7)
    axes.xaxis.set(
        major_locator=locator, major_formatter=ConciseDateFormatter(locator, show_offset=False)
    )
    axes.set(ylabel="IC", xlabel="Reports received up to")
    return as_svg(axes)


def onset(rows: list[Row]) -> Markup:
    axes = new_axes(*_PANEL, left=0.65)
    days, weights = ([row[name] for row in rows] for name in ("onset_days", "n_reports"))
    heights, _ = np.histogram(days, [*_ONSET_BINS, np.inf], weights=weights)
    axes.bar(list(_ONSET_BINS.values()), heights, color=BLUE, width=0.75)
    _count_axis(axes, "Reports")
    axes.set_xlabel("Days from the start of the drug to the event")
    return as_svg(axes)


def chronograph(rows: list[Row]) -> Markup:
    axes = new_axes(6.4, 2.3)
    rows = sorted(rows, key=lambda row: row["month"])
    months, observed, expected = (
        np.array([row[name] or 0 for row in rows]) for name in ("month", "observed", "expected")
    )
    edges = np.append(months, months[-1] + 1) - 0.5
    for side, colour in [(months < 0, LIGHT), (months == 0, GREY), (months > 0, BLUE)]:
        axes.stairs(np.where(side, observed, 0), edges, fill=True, color=colour, lw=0)
    axes.plot(months, expected, color=INK, lw=1.2, label="Expected from all drugs")
    axes.axvline(0, color=GREY, lw=0.8, ls=":")
    axes.legend(loc="upper left")
    _count_axis(axes, "Patients")
    axes.set_xlabel("Months from the first prescription (0 is the day itself)")
    return as_svg(axes)


def _count_axis(axes: Axes, label: str) -> None:
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.set(ylabel=label, ylim=(0, max(axes.get_ylim()[1], 1)))


def flow(steps: list[Row]) -> Markup:
    """The reports left after each step that removed any, with what it removed beside the arrow."""
    shown = [steps[0], *(step for step in steps[1:] if step["reports_removed"])]
    axes = new_axes(_PANEL[0], 0.1 + 0.5 * len(shown), left=0, right=0, bottom=0, top=0)
    axes.set_axis_off()
    axes.set(xlim=(0, 1), ylim=(len(shown) - 0.5, -0.5))
    box = {"boxstyle": "round,pad=0.3", "facecolor": "white", "edgecolor": GREY, "lw": 0.8}
    for y, step in enumerate(shown):
        kind = "cases" if y == len(shown) - 1 else "reports"
        axes.text(
            0.2, y, f"{count(step['reports_left'])} {kind}", ha="center", va="center", bbox=box
        )
        if y:
            arrow = {"arrowstyle": "->", "color": GREY, "shrinkA": 9, "shrinkB": 9}
            axes.annotate("", (0.2, y), (0.2, y - 1), arrowprops=arrow)
            removed = f"{count(step['reports_removed'])} left out: {step['step']}"
            axes.text(0.38, y - 0.5, removed, va="center", color=GREY)
    return as_svg(axes)
