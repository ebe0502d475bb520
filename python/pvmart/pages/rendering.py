"""Turns a page into HTML, for a site that says where its links lead."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pvmart.pages import words
from pvmart.pages.measures import explain_measures
from pvmart.pages.methods import methods_page
from pvmart.pages.note_screen import note_screen_page
from pvmart.pages.overview import overview_page
from pvmart.pages.parts import Link, Page, Part
from pvmart.pages.quality import quality_page
from pvmart.pages.review import review_page
from pvmart.pages.roc import roc_page
from pvmart.pages.source import Source
from pvmart.pages.view import View

# The pages that are about no one name, with their words in the menu.
GENERAL_PAGES: dict[str, tuple[str, Callable[[Source, View], Page]]] = {
    "overview": ("Overview", overview_page),
    "review": ("Review", review_page),
    "notes": ("Note screen", note_screen_page),
    "roc": ("ROC", roc_page),
    "quality": ("Data quality", quality_page),
    "methods": ("Methods", methods_page),
}
_NEEDS = {"review": "review_tiers", "notes": "note_funnel", "roc": "roc_summary"}


class Site:
    """One page by itself, with no links. The workbench and the report each have their own kind."""

    is_live = False

    def __init__(self, source: Source) -> None:
        self.source = source
        self.measures = explain_measures(source.settings)

    @cached_property
    def menu(self) -> list[Link]:
        return [
            Link(name, View(page))
            for page, (name, _) in GENERAL_PAGES.items()
            if page not in _NEEDS or self.source.rows_of(_NEEDS[page])
        ]

    def href(self, view: View | None) -> str:
        """The view's address, or nothing if this site lacks it."""
        return ""

    def file_href(self, view: View, part: Part, kind: str) -> str:
        """The address of the part as `csv` or `svg`."""
        return ""

    def render(self, view: View, page: Page, **context: Any) -> str:
        explained: set[str] = set()

        def explain(part: Part) -> list[tuple[str, str]]:
            """Each measure is explained where the page first uses it."""
            new = [
                key
                for key in dict.fromkeys(part.measures)
                if key in self.measures and key not in explained
            ]
            explained.update(new)
            return [self.measures[key] for key in new]

        shared = {
            "site": self,
            "source": self.source,
            "view": view,
            "page": page,
            "explain": explain,
        }
        return _environment().get_template("page.html").render(shared | context)


@cache
def _environment() -> Environment:
    loader = PackageLoader("pvmart.pages")
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: words.UNKNOWN if value is None else value,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    style = Markup(loader.get_source(environment, "style.css")[0])
    environment.globals.update(words=words, View=View, style=style)
    return environment
