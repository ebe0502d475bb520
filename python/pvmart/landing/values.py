"""Gives rows of text their types, and rejects rows that lack a needed value."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import cache, lru_cache, partial
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pvmart.errors import InputError
from pvmart.landing.dates import infer_order, parse_date, settle_centuries
from pvmart.landing.files import InputFile
from pvmart.landing.layout import ARROW_TYPES, Column, Layout, Rows, fold
from pvmart.landing.missing import PLACEHOLDERS, UNKNOWNS, is_among, without
from pvmart.landing.numbers import parse_integer, parse_number, restore_ids, without_thousands
from pvmart.landing.tables import read_rows
from pvmart.spreadsheets import FORMULA_GUARD

_FLAGS = {
    **dict.fromkeys(["1", "1.0", "1,0", "y", "yes", "t", "true"], True),
    **dict.fromkeys(["0", "0.0", "0,0", "n", "no", "f", "false"], False),
}
_MAX_INTEGER = 10**15
# A report dated after this has a typing slip, such as 2204 for 2024.
_LAST_DAY = date(2100, 1, 1)
_MAX_ID_LENGTH = 64
_FIRST_BYTE_OF_ACCENTS = 0xCC
_OTHER_WIDTHS = re.compile("[\uff00-\uffef]+")
_TOTALS = ("total", "totals", "total:", "grand total", "subtotal", "sum")
_DESCRIPTIONS = {"integer": "a whole number", "number": "a number", "flag": "yes or no, 1 or 0"}


class RowConverter:
    """Converts the rows of one file. Each distinct value is parsed once."""

    def __init__(self, file: InputFile, layout: Layout, date_order: str) -> None:
        self.file, self.layout = file, layout
        self.date_order = layout.date_order or date_order
        self.n_filled: Counter[str] = Counter()
        self.n_unreadable: Counter[str] = Counter()
        self._writes_na = cache(self._has_na_outside)
        self._parsers = {c.name: lru_cache(2**17)(self._parser(c)) for c in layout.columns}

    def convert(self, rows: Rows) -> Rows:
        """Give the typed rows that stand, with any extra columns still as text."""
        columns = {
            name: without(_trim(_normalised(rows.table[name].combine_chunks())), PLACEHOLDERS)
            for name in self._extra_names(rows)
        }
        keep = np.ones(len(rows.lines), dtype=bool)
        rejected = list(rows.rejected)

        def reject(faulty: pa.Array, reason: str) -> None:
            newly = keep & faulty.to_numpy(zero_copy_only=False)
            rejected.extend((int(line), reason) for line in rows.lines[newly])
            keep[newly] = False

        for column in self.layout.columns:
            if column.name not in rows.table.column_names:
                continue
            text = rows.table[column.name].combine_chunks()
            if self.layout.guards_formulas:
                text = pc.replace_substring_regex(text, FORMULA_GUARD, r"\1")
            if column.max_length:
                is_too_long = pc.utf8_length(text).to_numpy() > column.max_length
                for row in np.flatnonzero(is_too_long).tolist():
                    rejected.append((int(rows.lines[row]), self._too_long(column, rows, row)))
                    keep[row] = False
            if not self.layout.is_verbatim:
                text = self._as_meant(column, text, rows)
                if column.is_id and column is self.layout.columns[0]:
                    reject(
                        pc.and_kleene(text.is_valid(), without(text, _TOTALS).is_null()),
                        "is a total",
                    )
            typed, unreadable = self._convert_column(column, text)
            columns |= typed
            if unreadable is not None and (column.strict or column.need == "value"):
                reject(unreadable, f"{column.name} is not {_describe(column)}")
            elif unreadable is not None:
                self.n_unreadable[column.name] += unreadable.true_count
                self.n_filled[column.name] += unreadable.true_count
                self.n_filled[column.name] += len(text) - typed[column.name].null_count
            if column.need == "value" and typed[column.name].null_count:
                reject(typed[column.name].is_null(), f"{column.name} is empty")
            if column.missing:
                columns[column.name] = without(typed[column.name], column.missing)
        table = pa.table(columns | settle_centuries(columns, rows.table))
        table = table if keep.all() else table.filter(keep)
        by_line = sorted(dict(reversed(rejected)).items())
        return Rows(table, rows.lines[keep], by_line, rows.n_repaired)

    def _as_meant(self, column: Column, text: pa.Array, rows: Rows) -> pa.Array:
        """Undo what the program that wrote the file did to empty cells, ids and numbers."""
        place = f"{self.file.label}: {column.name}"
        text = text if column.kind == "prose" else _normalised(text)
        if column.kind == "number":
            return without_thousands(text, rows.delimiter, rows.lines, place)
        if column.kind != "text" or column.choices or column.parser or column.may_hold_na:
            return text
        is_code = column.name.endswith(("code", "source_value")) or column.name == "member"
        if column.is_id or is_code:
            text = restore_ids(_trim(text), is_code, rows.lines, place)
        # What a definition must give is meant as written: the term `Na` is sodium.
        is_literal = self.layout.all_or_nothing and column.need == "value" and not column.is_id
        return text if column.missing or is_literal else without(_trim(text), PLACEHOLDERS)

    def check_columns(self) -> None:
        """Refuse a column that is mostly unreadable: it is in a form that was not understood."""
        for column in self.layout.columns:
            n_unreadable, n_filled = self.n_unreadable[column.name], self.n_filled[column.name]
            if n_unreadable > max(10, n_filled / 2):
                raise InputError(
                    f"{self.file.label}: {n_unreadable} of {n_filled} values in column "
                    f"{column.name} are not {_describe(column)}."
                )

    def _too_long(self, column: Column, rows: Rows, row: int) -> str:
        key = self.layout.columns[0].name
        return (
            f"{column.name} of {key} {rows.table[key][row].as_py()[:_MAX_ID_LENGTH]} is over the "
            f"limit of {column.max_length:,} characters"
        )

    def _extra_names(self, rows: Rows) -> list[str]:
        return [name for name in rows.table.column_names if name not in self._parsers]

    def _convert_column(
        self, column: Column, text: pa.Array
    ) -> tuple[dict[str, pa.Array], pa.Array | None]:
        """Give the column's typed arrays, and a mask of the values that could not be read."""
        if column.kind == "prose":
            return {column.name: text}, None
        if column.kind == "text" and not (column.choices or column.parser):
            text = _trim(text)
            if column.may_hold_na and text.index("NA").as_py() >= 0:
                text = without(text, PLACEHOLDERS) if self._writes_na(column.name) else text
            return {column.name: text}, None
        # A strict parser may refuse some whole numbers: a label of 2 is neither yes nor no.
        takes_any_integer = column.kind == "integer" and not (column.parser and column.strict)
        if takes_any_integer and (integers := _as_plain_integers(text)) is not None:
            return {column.name: integers}, None

        encoded = text.dictionary_encode()
        distinct = pc.utf8_trim_whitespace(encoded.dictionary)
        values = list(map(self._parsers[column.name], distinct.to_pylist()))
        typed = {}
        if column.kind == "partial_date":
            precisions = [value and value[1] for value in values]
            typed[f"{column.name}_precision"] = pa.array(precisions, pa.string())
            values = [value and value[0] for value in values]
        typed[column.name] = pa.array(values, ARROW_TYPES[column.kind])
        is_unknown = is_among(distinct, UNKNOWNS)
        unreadable = pc.and_not(typed[column.name].is_null(), is_unknown)
        arrays = {name: array.take(encoded.indices) for name, array in typed.items()}
        return arrays, unreadable.take(encoded.indices)

    def _parser(self, column: Column) -> Callable:
        if column.parser:
            return column.parser
        if choices := column.choices:
            return lambda text: choices.get(fold(text))
        partial_date = partial(parse_date, order=cache(partial(self._order_of, column.name)))
        parsers: dict[str, Callable] = {
            "integer": parse_integer,
            "number": parse_number,
            "flag": parse_flag,
            "date": lambda text: d[0] if (d := partial_date(text)) and d[1] == "day" else None,
            "partial_date": lambda t: d if (d := partial_date(t)) and d[0] <= _LAST_DAY else None,
        }
        return parsers.get(column.kind, str)

    def _order_of(self, name: str) -> str:
        if self.date_order != "auto":
            return self.date_order
        dates: set[str] = set()
        for rows in read_rows(self.file, self.layout):
            without_time = pc.replace_substring_regex(rows.table[name], r"[T ,]+\d+:.*", "")
            dates.update(pc.utf8_trim_whitespace(without_time).unique().to_pylist())
        return infer_order(dates, f"{self.file.label}: column {name}")

    def _has_na_outside(self, name: str) -> bool:
        tables = (rows.table.drop_columns(name) for rows in read_rows(self.file, self.layout))
        return any(column.index("NA").as_py() >= 0 for table in tables for column in table.columns)


def parse_flag(text: str) -> bool | None:
    return _FLAGS.get(text.lower())


def _normalised(text: pa.Array) -> pa.Array:
    """One spelling for accents that macOS stores apart, and for East Asian keyboards' widths."""
    data = text.buffers()[2]
    if data is None or np.frombuffer(data, np.uint8).max(initial=0) < _FIRST_BYTE_OF_ACCENTS:
        return text
    encoded = text.dictionary_encode()
    values = (
        normalize("NFC", _OTHER_WIDTHS.sub(lambda run: normalize("NFKC", run[0]), value))
        for value in encoded.dictionary.to_pylist()
    )
    return pa.array(values, pa.string()).take(encoded.indices)


def _trim(text: pa.Array) -> pa.Array:
    trimmed = pc.utf8_trim_whitespace(text)
    is_blank = pc.equal(pc.binary_length(trimmed), 0)
    return pc.if_else(is_blank, None, trimmed) if pc.any(is_blank).as_py() else trimmed


def _as_plain_integers(text: pa.Array) -> pa.Array | None:
    try:
        integers = text.cast(pa.int64())
    except pa.ArrowInvalid:
        return None
    values = integers.to_numpy()
    return integers if ((values >= 0) & (values < _MAX_INTEGER)).all() else None


def _describe(column: Column) -> str:
    if column.name == "version":
        return "a number, or a date such as 2024-01-31"
    if column.choices:
        return f"one of {', '.join(dict.fromkeys(column.choices.values()))}"
    return _DESCRIPTIONS.get(column.kind, "a full date" if column.kind == "date" else "a date")
