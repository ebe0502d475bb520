"""The report's tables as CSV files and one workbook, in which users' text stays text."""

import csv
import io
from collections.abc import Mapping
from typing import Any

import xlsxwriter

from pvmart.report.tables import Tables
from pvmart.rows import Row

_ROWS_PER_SHEET = 1_000_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def exported_files(tables: Tables) -> Mapping[str, bytes]:
    filled = {name: rows for name, rows in tables.items() if rows}
    files = {f"tables/{name}.csv": _as_csv(rows) for name, rows in filled.items()}
    return files | {"tables/all_tables.xlsx": as_workbook(filled)}


def _as_csv(rows: list[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(rows[0])
    writer.writerows(map(_defused, row.values()) for row in rows)
    # Without the mark, Excel reads UTF-8 as a local code page.
    return text.getvalue().encode("utf-8-sig")


def _defused(value: Any) -> Any:
    """A spreadsheet would run this text as a formula, even in quotes."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def as_workbook(tables: Tables) -> bytes:
    stream = io.BytesIO()
    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd", "nan_inf_to_errors": True}
    with xlsxwriter.Workbook(stream, options) as workbook:
        bold = workbook.add_format({"bold": True})
        for name, rows in tables.items():
            for part, first in enumerate(range(0, len(rows), _ROWS_PER_SHEET), start=1):
                sheet = workbook.add_worksheet(name if part == 1 else f"{name} {part}")
                # Left to itself, the library also takes `{=...}` for a formula.
                sheet.add_write_handler(str, type(sheet).write_string)
                sheet.write_row(0, 0, list(rows[0]), bold)
                for number, row in enumerate(rows[first : first + _ROWS_PER_SHEET], start=1):
                    sheet.write_row(number, 0, list(row.values()))
                sheet.freeze_panes(1, 0)
                sheet.set_column(0, len(rows[0]) - 1, 18)
    return stream.getvalue()
