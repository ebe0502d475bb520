"""The look that all figures share, and their conversion to inline SVG."""

import io
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

INK, GREY, LIGHT = "#1f2933", "#7b8794", "#cbd2d9"
BLUE, RED, YELLOW = "#2b6cb0", "#c2410c", "#f0b429"
_STYLE = {
    # Text stays text, so that it can be searched, and a `$` in a name is only a dollar.
    "svg.fonttype": "none",
    "text.parse_math": False,
    "svg.hashsalt": "pvmart",
    "font.family": "sans-serif",
    "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"],
    "font.size": 9,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.facecolor": "none",
    "figure.facecolor": "none",
    "legend.frameon": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
}


@contextmanager
def report_style() -> Iterator[None]:
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        # The browser draws the text, in its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def new_axes(
    width: float,
    height: float,
    left: float = 0.55,
    right: float = 0.15,
    bottom: float = 0.45,
    top: float = 0.1,
) -> Axes:
    """Sizes are in inches. Margins are fixed because automatic layout draws everything twice."""
    box = left / width, bottom / height, 1 - (left + right) / width, 1 - (bottom + top) / height
    return Figure(figsize=(width, height)).add_axes(box)


def as_svg(axes: Axes) -> Markup:
    text = io.StringIO()
    figure = axes.get_figure(root=True)
    assert figure
    figure.savefig(
        text, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Type", "Format"])
    )
    svg = text.getvalue()
    return Markup(svg[svg.index("<svg") :])


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
