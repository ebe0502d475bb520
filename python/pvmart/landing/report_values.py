"""Reads the cells of users' own reports: ages with units, codes, versions and lists."""

import html
import re
from collections.abc import Callable, Iterator
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from pvmart.landing.layout import EXTRA, Layout, Rows, fold
from pvmart.landing.missing import UNKNOWNS
from pvmart.landing.numbers import parse_number
from pvmart.landing.values import parse_flag

# With E2B(R2)'s codes, and the UCUM units of E2B(R3).
_UNITS_IN_A_YEAR = {
    **dict.fromkeys(["dec", "decade", "800", "10a"], 0.1),
    **dict.fromkeys(["", "y", "yo", "yr", "year", "yearsold", "a", "801"], 1),
    **dict.fromkeys(["mo", "mon", "mth", "month", "monthsold", "802"], 12),
    **dict.fromkeys(["w", "wk", "week", "weeksold", "803"], 365.25 / 7),
    **dict.fromkeys(["d", "dy", "day", "daysold", "804"], 365.25),
    **dict.fromkeys(["h", "hr", "hour", "805"], 365.25 * 24),
    **dict.fromkeys(["min", "minute"], 365.25 * 24 * 60),
}
_AGE = re.compile(r"([-+]?[\d.,]*\d)\.?(?: *([a-z{][a-z ./(){}]*)| +(80\d|10\.a))?", re.IGNORECASE)
_KG_IN_A_UNIT = {"kg": 1, "g": 0.001, "gm": 0.001, "lb": 0.45359237}
_WEIGHT = re.compile(rf"([\d.,]+) *({'|'.join(_KG_IN_A_UNIT)})s?\.?", re.IGNORECASE)
_SERIOUSNESS = {"serious": True, "nonserious": False, "notserious": False}
_VERSION = re.compile(r"(?:v|version|fu|follow[- ]?up)?[ #]*(\d+(?:\.\d+)*|\d{4}-\d\d-\d\d.*)")
# Columns that pvmart reads, and that stay covariates as well.
_COVARIATES = ("indication", "route", "dose", "form", "weight_kg", "sender")
_LIST_SEPARATORS = r"[;|\r\n]"
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#\d{2,4});")
# Some products have a `;` in their names. In fewer rows than this share, it marks no list.
_MIN_SHARE_OF_LISTS = 0.001


def parse_age(text: str) -> float | None:
    if not (match := _AGE.fullmatch(text)):
        return parse_number(text)
    number = parse_number(match[1])
    units = _UNITS_IN_A_YEAR.get(re.sub(r"(?<=.)s$", "", fold(match[2] or match[3] or "")))
    return number / units if number is not None and units else None


def parse_weight(text: str) -> float | None:
    if not (match := _WEIGHT.fullmatch(text)):
        return parse_number(text)
    number = parse_number(match[1])
    return number and round(number * _KG_IN_A_UNIT[match[2].lower()], 2)


def parse_outcome(text: str) -> bool | None:
    """E2B writes 1 for yes and 2 for no."""
    return False if text in ("2", "2.0") else _SERIOUSNESS.get(fold(text), parse_flag(text))


def parse_version(text: str) -> str | None:
    """Text that sorts as the versions do."""
    text = {"initial": "0", "followup": "1"}.get(fold(text), text.lower())
    if not (match := _VERSION.fullmatch(text)):
        return None
    return re.sub(r"\d+", lambda digits: digits[0].zfill(15), re.sub(r"(\.0+)+$", "", match[1]))


def prepare_reports(layout: Layout, read: Callable[[], Iterator[Rows]]) -> Iterator[Rows]:
    """Apply the rules that take in more than one cell. `read` goes through the file afresh."""
    lists_drugs = cache(lambda: _lists_drugs(read()))
    for rows in read():
        separators = dict.fromkeys(["drug", "event"], _LIST_SEPARATORS)
        if layout.list_separator == "none":
            separators = {}
        elif layout.list_separator:
            separators = dict.fromkeys(separators, re.escape(layout.list_separator))
        elif _n_lists(rows) and not lists_drugs():
            separators["drug"] = _LIST_SEPARATORS.replace(";", "")
        yield _prepared(rows, separators)


def _n_lists(rows: Rows) -> int:
    return pc.sum(pc.match_substring(rows.table["drug"], ";"), min_count=0).as_py()


def _lists_drugs(runs: Iterator[Rows]) -> bool:
    return sum(_n_lists(rows) - _MIN_SHARE_OF_LISTS * len(rows.lines) for rows in runs) >= 0


def _prepared(rows: Rows, separators: dict[str, str]) -> Rows:
    columns = {name: rows.table[name].combine_chunks() for name in rows.table.column_names}
    columns |= {EXTRA + name: columns[name] for name in _COVARIATES if name in columns}
    if "age" in columns and "age_unit" in columns:
        pairs = pc.binary_join_element_wise(columns["age"], columns["age_unit"], "\0")
        columns["age"] = _mapped(pairs, _with_unit)
    if "sex" in columns:
        columns["sex"] = _decoded_sexes(columns["sex"])
    table, lines = pa.table(columns), rows.lines
    for name, separator in separators.items():
        if (lists := _as_lists(table[name].combine_chunks(), separator)) is not None:
            owners = pc.list_parent_indices(lists)
            table = table.drop_columns(name).take(owners).append_column(name, lists.flatten())
            lines = lines[owners.to_numpy()]
    return Rows(table, lines, rows.rejected, rows.n_repaired, rows.delimiter)


def _mapped(text: pa.Array, function: Callable[[str], str]) -> pa.Array:
    encoded = text.dictionary_encode()
    values = pa.array(map(function, encoded.dictionary.to_pylist()), pa.string())
    return values.take(encoded.indices)


def _with_unit(pair: str) -> str:
    age, _, unit = (part.strip() for part in pair.rpartition("\0"))
    if parse_number(age) is None or unit.lower() in UNKNOWNS:
        return age
    return f"{age} {'months' if unit.lower() == 'm' else unit.removesuffix('.0')}"


def _decoded_sexes(sexes: pa.Array) -> pa.Array:
    """E2B's 1 is male and 2 is female. A column of 0 and 1 is some other coding, and stays."""
    found = {sex.strip().removesuffix(".0") for sex in sexes.unique().to_pylist()}
    if not found & {"1", "2"} or ("0" in found and "2" not in found):
        return sexes
    codes = {"1": "M", "2": "F", "0": "", "9": ""}
    return _mapped(sexes, lambda sex: codes.get(sex.strip().removesuffix(".0"), sex))


def _as_lists(cells: pa.Array, separator: str) -> pa.Array | None:
    """Each cell's items, or None if no cell is a list. Brackets keep their content together."""
    encoded = cells.dictionary_encode()
    values = encoded.dictionary.to_pylist()
    if not re.search(separator, "\0".join(values)):
        return None
    pattern = re.compile(rf"{separator}(?![^()\[\]]{{0,200}}[)\]])")
    # The `;` of `&amp;` separates nothing.
    values = [_ENTITY.sub(lambda entity: html.unescape(entity[0]), value) for value in values]
    items = [[item for item in pattern.split(value) if item.strip()] or [""] for value in values]
    return pa.array(items, pa.list_(pa.string())).take(encoded.indices)
