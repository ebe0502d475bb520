"""Tables as CSV files and workbooks, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pvmart.rows import Row

_ROWS_PER_SHEET = 1_000_000
_PIECE_SIZE = 2**16
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# Finds the apostrophe that `_defused` adds.
FORMULA_GUARD = "^'([-=+@])"


def as_csv(rows: Iterable[Row]) -> bytes:
    return b"".join(csv_pieces(rows))


def csv_pieces(rows: Iterable[Row]) -> Iterator[bytes]:
    text = io.StringIO()
    # Without the mark, Excel reads UTF-8 as a local code page.
    text.write("\ufeff")
    writer = csv.writer(text)
    for number, row in enumerate(rows):
        if not number:
            writer.writerow(map(_defused, row))
        writer.writerow(map(_defused, row.values()))
        if text.tell() > _PIECE_SIZE:
            yield text.getvalue().encode()
            text.seek(0)
            text.truncate()
    yield text.getvalue().encode()


def _defused(value: Any) -> Any:
    """A spreadsheet would run this text as a formula, even in quotes."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def undefused(text: str) -> str:
    return re.sub(FORMULA_GUARD, r"\1", text)


def as_workbook(tables: Mapping[str, Iterable[Row]]) -> bytes:
    # Landing uses this module too, and should not pay for loading the library.
    import xlsxwriter

    stream = io.BytesIO()
    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd", "nan_inf_to_errors": True}
    with xlsxwriter.Workbook(stream, options) as workbook:
        bold = workbook.add_format({"bold": True})
        for name, rows in tables.items():
            for number, row in enumerate(rows):
                part, place = divmod(number, _ROWS_PER_SHEET)
                if not place:
                    sheet = workbook.add_worksheet(f"{name} {part + 1}" if part else name)
                    # Left to itself, the library also takes `{=...}` for a formula.
                    sheet.add_write_handler(str, type(sheet).write_string)
                    sheet.write_row(0, 0, list(row), bold)
                    sheet.freeze_panes(1, 0)
                    for column, value in enumerate(row.values()):
                        sheet.set_column(column, column, min(max(len(str(value or "")), 22), 100))
                sheet.write_row(place + 1, 0, list(row.values()))
    return stream.getvalue()
