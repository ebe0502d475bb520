"""The workbench's addresses."""

import getpass
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import duckdb
from flask import Flask, abort, jsonify, redirect, request
from werkzeug import Response

from pvmart.errors import InputError
from pvmart.pages.listing import case_page
from pvmart.pages.note_queue import queue_page
from pvmart.pages.parts import Link, Page, Part
from pvmart.pages.rendering import GENERAL_PAGES, Site
from pvmart.pages.search import search_page, suggestions
from pvmart.pages.source import Source
from pvmart.pages.subject import SUBJECTS, SeveralMeanings, UnknownName, subject_page
from pvmart.pages.view import View
from pvmart.serve.guard import guard
from pvmart.serve.reviewing import STATUS_MEANINGS, Reviewing
from pvmart.serve.snapshot import Snapshots
from pvmart.spreadsheets import csv_pieces

_PAGES: dict[str, Callable[[Source, View], Page]] = {
    **{name: build for name, (_, build) in GENERAL_PAGES.items()},
    "case": case_page,
    "search": search_page,
}


class Workbench(Site):
    is_live = True

    @cached_property
    def menu(self) -> list[Link]:
        links = list(super().menu)
        if self.source.rows_of("note_funnel"):
            links.insert(
                [link.text for link in links].index("Note screen"),
                Link("Note queue", View("queue")),
            )
        return links

    def href(self, view: View | None) -> str:
        return view.address if view else ""

    def file_href(self, view: View, part: Part, kind: str) -> str:
        if kind == "svg" and not hasattr(part, "svg_file"):
            return ""
        address = view.address
        return f"{address}{'&' if '?' in address else '?'}download={part.name}.{kind}"


def create_app(warehouse: Path, token: str, port: int) -> Flask:
    app = Flask(__name__)
    guard(app, token, port)
    snapshots = Snapshots(warehouse)
    reviewing = Reviewing(warehouse, snapshots.latest().is_synthetic)

    def build(source: Source, view: View) -> tuple[View, Page, dict[str, Any]]:
        context: dict[str, Any] = {}
        if view.page in ("review", "pair"):
            context = {"decisions": reviewing.unread_decisions(source), "statuses": STATUS_MEANINGS}
        if view.page in SUBJECTS:
            try:
                return *subject_page(source, view), context
            except SeveralMeanings as choice:
                return View("search"), choice.page(source), {}
        if view.page == "queue":
            return (
                view,
                queue_page(source, view, reviewing.judged(source)),
                reviewing.for_notes(source),
            )
        if view.page not in _PAGES:
            abort(404)
        return view, _PAGES[view.page](source, view), context

    @app.get("/")
    @app.get("/<name>")
    def show(name: str = "overview") -> Response | tuple[str, int]:
        source, view = snapshots.latest(), View.from_address(name, request.args.to_dict(flat=False))
        try:
            view, page, context = build(source, view)
        except UnknownName as fault:
            view = View("search", item=fault.name)
            return Workbench(source).render(
                view, replace(search_page(source, view), fault=str(fault))
            ), 404
        if file := request.args.get("download"):
            return _download(view, page, file)
        reviewer = reviewing.last_reviewer or getpass.getuser()
        return Workbench(source).render(
            view, page, reviewer=reviewer, **context
        ), 400 if page.fault else 200

    @app.get("/suggestions")
    def suggest() -> Response:
        view = View.from_address("search", request.args.to_dict(flat=False))
        return jsonify(suggestions(snapshots.latest(), view.item, 10))

    @app.post("/<any(verdicts, decisions):kind>")
    def record(kind: str) -> Response:
        (reviewing.add_verdict if kind == "verdicts" else reviewing.add_decision)(request.form)
        back = request.form.get("back", "")
        return redirect(
            back if back.startswith(("/queue", "/review", "/pair")) and back.isprintable() else "/",
            303,
        )

    @app.errorhandler(InputError)
    @app.errorhandler(duckdb.OutOfMemoryException)
    @app.errorhandler(404)
    def explain(fault: Exception) -> tuple[str, int]:
        status = getattr(fault, "code", 400)
        page = Page(
            "That did not work", [], fault="There is no such page." if status == 404 else str(fault)
        )
        return Workbench(snapshots.latest()).render(View("fault"), page), status

    return app


def _download(view: View, page: Page, file: str) -> Response:
    name, _, kind = file.rpartition(".")
    part = next((part for part in page.parts if part.name == name and part.answers), None)
    if part and kind == "csv":
        response = Response(csv_pieces(part.in_order(view)), mimetype="text/csv")
    elif part and kind == "svg" and hasattr(part, "svg_file"):
        response = Response(part.svg_file(), mimetype="image/svg+xml")
    else:
        abort(404)
    response.headers.set(
        "Content-Disposition", "attachment", filename=file.encode("ascii", "ignore").decode()
    )
    return response
