"""The report's files: which pages it has, and where their links lead."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache

import duckdb

from pvmart.pages.parts import Page, Part, Table
from pvmart.pages.rendering import GENERAL_PAGES, Site
from pvmart.pages.subject import subject_page
from pvmart.pages.view import View
from pvmart.pages.words import RECORDS
from pvmart.report.stored import Stored
from pvmart.report.workbook import WORKBOOK, workbook_of
from pvmart.spreadsheets import as_csv


@cache
def page_name(kind: str, *names: str) -> str:
    """A file name that is safe everywhere, and differs for names that differ."""
    name = "\n".join(filter(None, names))
    plain = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:60]
    digest = "" if plain == name else "_" + hashlib.sha256(name.encode()).hexdigest()[:8]
    return f"{kind}-{plain}{digest}.html"


class Report(Site):
    source: Stored

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        super().__init__(Stored(connection))
        self._exported = {
            name: rows
            for name, rows in self.source.tables.items()
            if rows and name != "watched_names"
        }
        self.downloads = [WORKBOOK, *sorted(f"tables/{name}.csv" for name in self._exported)]
        # A link with no dataset leads to the first page of its subject.
        self._files: dict[tuple[str, ...], str] = {}
        self._views: dict[str, View] = {}
        for view in self._all_views():
            self._add(view)
        self._extra: dict[str, bytes] = {}

    def files(self) -> Iterator[tuple[str, bytes]]:
        for name, rows in self._exported.items():
            yield f"tables/{name}.csv", as_csv(rows)
        yield WORKBOOK, workbook_of(self._exported)
        for name, view in self._views.items():
            view, page = self._build(view)
            self._page_name, self._extra = name.removesuffix(".html"), {}
            yield name, self.render(view, page).encode()
            yield from self._extra.items()

    def href(self, view: View | None) -> str:
        if not view or view.restrictions:
            return ""
        key = _subject(view)
        return self._files.get((*key, view.dataset)) or self._files.get((*key, ""), "")

    def file_href(self, view: View, part: Part, kind: str) -> str:
        stem = (
            f"{self._page_name}-{len(self._extra) + 1}-{re.sub('[^a-z0-9-]', '', part.name)[:40]}"
        )
        if kind == "svg" and hasattr(part, "svg_file"):
            self._extra[f"figures/{stem}.svg"] = part.svg_file().encode()
            return f"figures/{stem}.svg"
        if kind == "svg":
            return ""
        if (table := part.answers[0].name) in self._exported:
            return f"tables/{table}.csv"
        if isinstance(part, Table):
            self._extra[f"tables/{stem}.csv"] = as_csv(part.answers[0])
            return f"tables/{stem}.csv"
        return ""

    def _build(self, view: View) -> tuple[View, Page]:
        if view.page in GENERAL_PAGES:
            return view, GENERAL_PAGES[view.page][1](self.source, view)
        return subject_page(self.source, view)

    def _all_views(self) -> Iterator[View]:
        yield from (link.view for link in self.menu if link.view)
        for row in self.source.rows_of("study_subsets"):
            yield View(
                "study", study=row["study"], subset="" if row["subset"] == "all" else row["subset"]
            )

        def size(pair: tuple[str, str, str]) -> tuple:
            in_reports = not pair[0].startswith(RECORDS) and pair[0] != "notes"
            return not in_reports, -sizes.get(pair[0], 0), pair

        sizes = {row["dataset"]: row["n_reports"] for row in self.source.rows_of("datasets")}
        for dataset, drug, event in sorted(self.source.watched, key=size):
            dataset = dataset if dataset in sizes else ""
            yield View("drug", drug, dataset=dataset)
            yield View("event", event=event, dataset=dataset)
            yield View("pair", drug, event, dataset=dataset)

    def _add(self, view: View) -> None:
        key = _subject(view)
        if (*key, view.dataset) in self._files:
            return
        is_first = (*key, "") not in self._files
        name = f"{view.page.replace('overview', 'index')}.html"
        if view.page not in GENERAL_PAGES:
            name = page_name(*key, "" if is_first else view.dataset)
        self._files[*key, view.dataset], self._views[name] = name, view
        self._files.setdefault((*key, ""), name)


def _subject(view: View) -> tuple[str, ...]:
    return view.page, view.drug, view.event, view.study, view.subset
