"""The report's workbook, which explains its own sheets and columns."""

import re
from collections.abc import Iterable, Mapping

import yaml

from pvmart.pages.answers import Answer
from pvmart.pages.questions import ABOUT_RECORDS
from pvmart.project import project_folder
from pvmart.report.stored import TABLES
from pvmart.rows import Row
from pvmart.spreadsheets import as_workbook

WORKBOOK = "tables/all_tables.xlsx"
# Beyond this a workbook is slow to write and to open, so the largest tables are left to their CSV.
_MOST_CELLS = 1_500_000
_DOCS_BLOCK = re.compile(r"{% docs (\w+) %}(.*?){% enddocs %}", re.DOTALL)
# The columns that the report adds to the warehouse's.
_ADDED = {
    "ratio": "The estimate as a ratio, which the pages show: 2 to the power of `estimate`.",
    "ratio_lower": "The lower limit of that ratio.",
    "ratio_upper": "The upper limit of that ratio.",
    "withheld": "The counts of 1 to 4 patients or notes that are left blank in this row.",
    "n_signals": "How many of `n_scored` signal by the adjusted IC.",
    "n_scored": "How many events the drug has in all, or drugs the event.",
    "n_pairs": "How many pairs of drug and event.",
    "n_new_signals": "Pairs that signal now, and did not at the start of the period.",
    "n_names": "Distinct spellings.",
    "kind": "`drug` or `event`.",
    "member": "An ingredient, term or code in the group.",
    **{
        f"share_{name}": f"The share of reports that give {detail}."
        for name, detail in [
            ("dated", "a date"),
            *((f"with_{each}", f"the {each}") for each in ("age", "sex", "country", "reporter")),
        ]
    },
}


def workbook_of(tables: Mapping[str, Answer]) -> bytes:
    kept, room = set(), _MOST_CELLS
    for name in sorted(tables, key=lambda name: len(tables[name]) * tables[name].table.num_columns):
        room -= len(tables[name]) * tables[name].table.num_columns
        kept |= {name} if room >= 0 else set()
    questions, described = TABLES | ABOUT_RECORDS, _descriptions()
    contents = [
        {
            "table": name,
            "holds": questions[name].about,
            "rows": len(rows),
            "where": "in this workbook" if name in kept else f"too large: see {name}.csv",
        }
        for name, rows in tables.items()
    ]
    anywhere = {
        column: text
        for table in ("reports", "signal_subgroups", "self_controlled_signals", "signals")
        for column, text in described[table].items()
    }
    anywhere = {
        column: text for columns in described.values() for column, text in columns.items()
    } | anywhere
    notes = [
        {
            "table": name,
            "column": column,
            "meaning": described.get(name, {}).get(column)
            or _ADDED.get(column)
            or anywhere.get(column),
        }
        for name, rows in tables.items()
        for column in rows.first
    ]
    notes.sort(key=lambda note: note["table"] != "evidence")
    sheets: dict[str, Iterable[Row]] = {"contents": contents, "columns": notes}
    return as_workbook(sheets | {name: rows for name, rows in tables.items() if name in kept})


def _descriptions() -> dict[str, dict[str, str]]:
    """Each result table's columns, in the words that dbt docs shows."""
    marts = project_folder() / "models/marts"
    blocks = dict(
        block
        for path in marts.rglob("*.md")
        for block in _DOCS_BLOCK.findall(path.read_text("utf-8"))
    )

    def spelled_out(text: str) -> str:
        return " ".join(
            re.sub(r"{{ doc\('(\w+)'\) }}", lambda match: blocks[match[1]], text).split()
        )

    files = (yaml.safe_load(path.read_text("utf-8")) for path in sorted(marts.rglob("*.yml")))
    models = [model for file in files for model in file.get("models", [])]
    return {
        model["name"]: {
            column["name"]: spelled_out(column.get("description", ""))
            for column in model.get("columns", [])
        }
        for model in models
    }
