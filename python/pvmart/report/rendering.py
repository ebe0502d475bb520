"""The Jinja environment, and how numbers are written."""

import hashlib
import re
from contextvars import ContextVar
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from pvmart.rows import Row, grouped

UNKNOWN = "–"
# The page that is being rendered, and the files that its figures go into. Jinja's imported macros
# cannot see a page's own variables.
_FIGURES: ContextVar[tuple[str, dict[str, bytes]]] = ContextVar("figures")


def count(value: float | None) -> str:
    return UNKNOWN if value is None else f"{value:,.0f}"


def number(value: float | None) -> str:
    if value is None:
        return UNKNOWN
    decimals = 0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2
    return f"{value:,.{decimals}f}".replace("-", "−")


def percent(share: float | None) -> str:
    if share is None:
        return UNKNOWN
    return f"{share:.1%}" if 0 < share < 0.095 or 0.995 < share < 1 else f"{share:.0%}"


def interval(row: Row, name: str) -> str:
    """A measure with its limits, from the columns NAME, NAME_lower and NAME_upper."""
    estimate, lower, upper = (row[name + suffix] for suffix in ("", "_lower", "_upper"))
    if estimate is None or lower is None:
        return number(estimate)
    return f"{number(estimate)} ({number(lower)} to {number(upper)})"


def page_name(kind: str, name: str) -> str:
    """A file name that is safe everywhere, and differs for names that differ."""
    plain = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:60]
    digest = "" if plain == name else "_" + hashlib.sha256(name.encode()).hexdigest()[:8]
    return f"{kind}-{plain}{digest}.html"


def _keep_figure(caption: str, svg: str) -> str:
    """Make a figure a file of its own as well, and give that file's path."""
    page, figures = _FIGURES.get()
    name = page_name(f"{page}-{len(figures) + 1}", caption.lower().replace(" ", "-"))
    path = f"figures/{name.removesuffix('.html')}.svg"
    figures[path] = str(svg).encode()
    return path


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("pvmart.report"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: UNKNOWN if value is None else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(count=count, number=number, percent=percent, interval=interval)
    environment.globals.update(page_name=page_name, grouped=grouped, keep_figure=_keep_figure)
    return environment


def render(template: str, **context: Any) -> bytes:
    return _environment().get_template(template).render(context).encode()


def render_with_figures(name: str, template: str, **context: Any) -> dict[str, bytes]:
    """The page `name`, and each of its figures as an SVG file."""
    figures: dict[str, bytes] = {}
    _FIGURES.set((name.removesuffix(".html"), figures))
    return {name: render(template, this_page=name, **context)} | figures
