"""Figures with two axes. Places are percentages, so that text keeps its size at any width."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from pvmart.pages.drawing import GREY, Scale, as_file, shape, text
from pvmart.pages.parts import Part

Point = tuple[float, float]


@dataclass(kw_only=True)
class Plot(Part):
    template = "plot"
    x: Scale
    y: Scale
    x_title: str
    y_title: str
    x_ticks: Sequence[tuple[float, str]] = ()
    least_step: float = 0
    height: int = 190
    legend: Sequence[tuple[str, str]] = ()
    _marks: list[Markup] = field(default_factory=list)

    def line(self, points: Iterable[Point], colour: str, is_dashed: bool = False) -> None:
        style = {"stroke_dasharray": "5 4"} if is_dashed else {}
        self._stretch("polyline", points, fill="none", stroke=colour, stroke_width=1.8, **style)

    def area(self, points: Iterable[Point], colour: str, opacity: float = 1) -> None:
        self._stretch("polygon", points, fill=colour, fill_opacity=opacity)

    def bars(self, points: Iterable[Point], colour: str) -> None:
        corners = [
            corner
            for x, y in points
            for corner in [(x - 0.42, 0), (x - 0.42, y), (x + 0.42, y), (x + 0.42, 0)]
        ]
        self.area(corners, colour)

    def dot(self, point: Point, colour: str, radius: float, tip: str = "") -> None:
        place = {"cx": self.x.at(point[0]), "cy": self._y_at(point[1])}
        self._marks.append(shape("circle", shape("title", tip), r=radius, fill=colour, **place))

    def _stretch(self, name: str, points: Iterable[Point], **style: object) -> None:
        # Points cannot be percentages, so they go in a box of 100 by 100 that is stretched to fit.
        places = dict.fromkeys if name == "polyline" else list
        path = places(f"{self.x.share(x):.1f},{100 - self.y.share(y):.1f}" for x, y in points)
        mark = shape(name, points=" ".join(path), vector_effect="non-scaling-stroke", **style)
        box = {"viewBox": "0 0 100 100", "preserveAspectRatio": "none", "overflow": "visible"}
        self._marks.append(shape("svg", mark, **box))

    def _y_at(self, y: float) -> str:
        return f"{100 - self.y.share(y):.1f}%"

    @property
    def drawing(self) -> Markup:
        """The marks and the axes, whose words lie outside the box of the marks."""
        grey, drawn = {"fill": GREY}, []
        for value in self.y.ticks(5, self.least_step):
            y = self._y_at(value)
            drawn += [
                shape("line", x2="100%", y1=y, y2=y, stroke="#e6ebed"),
                text(-7, y, f"{value:,g}".replace("-", "−"), text_anchor="end", dy=4, **grey),
            ]
        for value, label in self.x_ticks or [(x, f"{x:g}") for x in self.x.ticks(7)]:
            drawn.append(text(self.x.at(value), "100%", label, text_anchor="middle", dy=17, **grey))
        titles = [
            text("50%", "100%", self.x_title, text_anchor="middle", dy=37),
            text(-40, -12, self.y_title),
        ]
        return Markup().join([*drawn, *self._marks, *titles])

    def svg_file(self) -> str:
        box = shape(
            "svg", self.drawing, x=60, y=60, width=540, height=self.height, overflow="visible"
        )
        key = [
            text(60, self.height + 122 + 18 * n, f"■ {name}", fill=colour)
            for n, (colour, name) in enumerate(self.legend)
        ]
        return as_file(self.title, [box, *key], 640, self.height + 115 + 18 * len(key))
