"""Puts the report's files together."""

import json
from collections.abc import Iterator
from datetime import date
from typing import Any

import duckdb

from pvmart.report import method_figures
from pvmart.report.drug_pages import DrugPages, strength
from pvmart.report.export import exported_files
from pvmart.report.figures import report_style
from pvmart.report.rendering import page_name, render_with_figures
from pvmart.report.study_pages import StudyPages
from pvmart.report.tables import Tables, read_tables
from pvmart.rows import grouped

# A page's file name, its template, and what only that page needs.
Page = tuple[str, str, dict[str, Any]]


def report_files(connection: duckdb.DuckDBPyConnection) -> dict[str, bytes]:
    tables = read_tables(connection)
    build = {row["name"]: row["value"] for row in tables["build_info"]}
    settings = {
        name.removeprefix("setting."): json.loads(value)
        for name, value in build.items()
        if name.startswith("setting.")
    }
    files = dict(exported_files(tables))
    shared = {
        "tables": tables,
        "build": build,
        "settings": settings,
        "is_synthetic": build["is_synthetic"] == "true",
        "today": date.today(),
        "downloads": sorted(files),
        "drugs": list(grouped(tables["watchlist"], "drug")),
        "studies": list(grouped(tables["study_subsets"], "study")),
    }
    with report_style():
        for name, template, context in _pages(tables, settings):
            files |= render_with_figures(name, template, **shared, **context)
    return files


def _pages(tables: Tables, settings: dict[str, Any]) -> Iterator[Page]:
    pairs = grouped(tables["evidence"], "drug", "outcome").values()
    strongest_first = [row for rows in sorted(pairs, key=strength, reverse=True) for row in rows]
    yield "index.html", "overview.html", {"evidence": strongest_first}
    yield "methods.html", "methods.html", {}

    drugs, studies = DrugPages(tables, settings), StudyPages(tables)
    for drug in list(drugs.evidence):
        yield page_name("drug", drug), "drug.html", drugs.context(drug)
    for study in list(studies.subsets):
        yield page_name("study", study), "study.html", studies.context(study)

    if tables["roc_summary"]:
        context = {"references": _roc_panels(tables), "colours": method_figures.MEASURE_COLOURS}
        yield "roc.html", "roc.html", context
    if tables["note_funnel"]:
        nodes = tables["note_tree_nodes"]
        yield "notes.html", "notes.html", {"tree": nodes and method_figures.tree(nodes)}


def _roc_panels(tables: Tables) -> dict[tuple[str | None, ...], list[dict[str, Any]]]:
    """For each drug with known effects, and each reference set, a panel per dataset."""
    scored = [row for row in tables["roc_summary"] if row["auc"] is not None]
    points = grouped(tables["roc_curves"], "drug", "reference_set", "dataset")
    return {
        controls: [
            areas[0] | {"areas": areas, "figure": method_figures.roc(points[*controls, dataset])}
            for dataset, areas in grouped(rows, "dataset").items()
        ]
        for controls, rows in grouped(scored, "drug", "reference_set").items()
    }
