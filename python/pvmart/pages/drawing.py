"""The colours, scales and SVG elements that all figures share."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

from markupsafe import Markup

INK, GREY, LIGHT = "#1d2b33", "#5f6f78", "#c9d2d6"
BLUE, RED, YELLOW = "#1f6f8b", "#b8400f", "#e9a820"


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    def share(self, value: float) -> float:
        """From 0 to 100. A value beyond either end is put at that end."""
        return min(max(100 * (value - self.low) / (self.high - self.low), 0), 100)

    def at(self, value: float) -> str:
        return f"{self.share(value):.1f}%"

    def ticks(self, most: int, least_step: float = 0) -> list[float]:
        rough = max((self.high - self.low) / most, least_step)
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
        return [n * step for n in range(math.ceil(self.low / step), int(self.high // step) + 1)]


def shape(name: str, content: str = "", /, **attributes: object) -> Markup:
    """Attributes are the figure's own numbers and colours. Users' text goes only in `content`."""
    written = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    inside = content if isinstance(content, Markup) else escape(content)
    return Markup(f"<{name}{written}>{inside}</{name}>")


def text(x: object, y: object, words: str, **attributes: object) -> Markup:
    return shape("text", words, x=x, y=y, **attributes)


def as_file(title: str, drawn: Iterable[Markup], width: int, height: int) -> str:
    heading = text(10, 22, title, font_size=15, font_weight=700)
    paper = shape("rect", width="100%", height="100%", fill="white")
    return shape(
        "svg",
        Markup().join([paper, heading, *drawn]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        font_family="Helvetica, Arial, sans-serif",
        font_size=13,
        fill=INK,
    )
