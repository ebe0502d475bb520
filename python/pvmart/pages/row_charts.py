"""Figures with a line for each thing: forest plots and bars.

On a page the words are HTML, which wraps and stays legible at any width. Only the marks are SVG,
placed in percentages. The same marks make the figure's own SVG file.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from pvmart.pages import words
from pvmart.pages.drawing import BLUE, GREY, INK, LIGHT, RED, Scale, as_file, shape, text
from pvmart.pages.parts import Part
from pvmart.pages.view import View
from pvmart.rows import Row

_LINE_HEIGHT, _LABEL_LETTERS = 24, 48


@dataclass(frozen=True)
class Line:
    label: str
    marks: Markup | None = None
    count: str = ""
    # Several values are columns of their own.
    value: str | tuple[str, ...] = ""
    is_signal: bool = False
    is_heading: bool = False
    view: View | None = None


@dataclass(kw_only=True)
class RowChart(Part):
    template = "row_chart"
    lines: Sequence[Line]
    headings: tuple[str, str | tuple[str, ...]] = ("", "")
    axis: Markup | None = None
    # Colours, with what each stands for.
    legend: Sequence[tuple[str, str]] = ()

    def svg_file(self) -> str:
        rows = [Line("", None, *self.headings), *self.lines, Line("", self.axis)]
        rows += [Line(name, bar(4, colour)) for colour, name in self.legend]
        drawn = []
        for n, line in enumerate(rows):
            top, label = 36 + n * _LINE_HEIGHT, line.label
            if len(label) > _LABEL_LETTERS and not line.is_heading:
                label = label[: _LABEL_LETTERS - 1] + "…"
            values = [line.value] if isinstance(line.value, str) else line.value
            drawn += [
                text(10, top + 16, label, font_weight=700 if line.is_heading else 400),
                shape(
                    "svg",
                    line.marks or "",
                    x=330,
                    y=top,
                    width=260,
                    height=_LINE_HEIGHT,
                    overflow="visible",
                ),
                text(680, top + 16, line.count, text_anchor="end"),
                *(
                    text(695 + 60 * place, top + 16, value, fill=RED if line.is_signal else INK)
                    for place, value in enumerate(values)
                ),
            ]
        return as_file(self.title, drawn, 920, 50 + len(rows) * _LINE_HEIGHT)


@dataclass(frozen=True)
class Estimate:
    """A line of a forest plot, from the columns KEY, KEY_lower and KEY_upper of its row."""

    label: str
    row: Row | None = None
    key: str = "ror"
    count_key: str = "n_both"
    is_signal: bool | None = False
    view: View | None = None
    otherwise: str = ""

    @property
    def ends(self) -> list[float]:
        # With no cases, a ratio shows only its zero-cell correction.
        if not (
            self.row and self.row[self.count_key] and self.row[f"{self.key}_lower"] is not None
        ):
            return []
        return [self.row[self.key + end] for end in ("_lower", "", "_upper")]


def forest(estimates: Sequence[Estimate], heading: str, is_log2: bool = False) -> dict:
    """The arguments of a `RowChart`. An estimate with no row is a heading."""
    places = [[end if is_log2 else math.log2(max(end, 1e-9)) for end in e.ends] for e in estimates]
    # The interval around a case or two is let run off the axis, so that the rest stay legible.
    kept = [
        place
        for estimate, own in zip(estimates, places, strict=True)
        for place in (
            own if own and estimate.row and estimate.row[estimate.count_key] > 2 else own[1:2]
        )
    ]
    scale = Scale(max(min([*kept, -0.5]), -10) - 0.2, min(max([*kept, 1]), 20) + 0.2)
    null = shape(
        "line", x1=scale.at(0), x2=scale.at(0), y2="100%", stroke=GREY, stroke_dasharray="2 2"
    )
    lines = []
    for estimate, own in zip(estimates, places, strict=True):
        if estimate.row is None:
            lines.append(Line(estimate.label, is_heading=True, view=estimate.view))
            continue
        marks, value = null, estimate.otherwise or words.UNKNOWN
        if own:
            colour = RED if estimate.is_signal else INK
            lower, middle, upper = map(scale.at, own)
            marks += shape("line", x1=lower, x2=upper, y1=13, y2=13, stroke=colour, stroke_width=2)
            for end, is_cut, arrow in [
                (lower, own[0] < scale.low, "◂"),
                (upper, own[2] > scale.high, "▸"),
            ]:
                if is_cut:
                    marks += text(end, 17.5, arrow, text_anchor="middle", fill=colour)
            fill = colour if estimate.is_signal else "white"
            marks += shape(
                "circle", cx=middle, cy=13, r=4, fill=fill, stroke=colour, stroke_width=1.5
            )
            value = words.interval(estimate.row, estimate.key)
        n_cases = words.count_in(estimate.row, estimate.count_key)
        is_signal = bool(own and estimate.is_signal)
        lines.append(Line(estimate.label, marks, n_cases, value, is_signal, view=estimate.view))
    ticks = [
        text(scale.at(place), 15, label, text_anchor="middle", fill=GREY)
        for place, label in (_log2_ticks if is_log2 else _ratio_ticks)(scale)
    ]
    axis = shape("line", x2="100%", y1=1, y2=1, stroke=LIGHT) + Markup().join(ticks)
    return {"lines": lines, "axis": axis, "headings": ("Cases", heading)}


def _log2_ticks(scale: Scale) -> list[tuple[float, str]]:
    return [(tick, words.count(tick).replace("-", "−")) for tick in scale.ticks(4, least_step=1)]


def _ratio_ticks(scale: Scale) -> list[tuple[float, str]]:
    """Powers of two on a short axis, and of ten on a long one."""
    base = 2 if scale.high - scale.low < 7 else 10
    step = math.log2(base)
    powers = Scale(scale.low / step, scale.high / step).ticks(4, least_step=1)
    return [(power * step, f"{base**power:,.7g}") for power in powers]


def bar(percentage: float, colour: str = BLUE) -> Markup:
    return shape("rect", y=6, width=f"{percentage:.1f}%", height=13, rx=2, fill=colour)


def tick(percentage: float, colour: str) -> Markup:
    x = f"{percentage:.1f}%"
    return shape("line", x1=x, x2=x, y1=3, y2=22, stroke=colour, stroke_width=2.5)
