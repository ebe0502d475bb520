"""Reads dates as people spell them, and never guesses the order of day and month."""

import re
from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta

import pyarrow as pa
import pyarrow.compute as pc
from dateutil import parser
from dateutil.relativedelta import relativedelta

from pvmart.errors import InputError

DATE_ORDERS = ("dmy", "mdy", "ymd")
_TIME = r"(?:[T ,]+\d{1,2}[:.]?\d{2}.*)?"
_COMPACT = re.compile(r"(\d{4})(\d{2})?(\d{2})?(?:\d{4}|\d{6}|\.0|T\d+Z?)?")
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d{{1,2}})(?:[-/.](\d{{1,2}}){_TIME})?")
_YEAR_LAST = re.compile(rf"(\d{{1,2}})[-/. ]+(\d{{1,2}})[-/. ]+(\d{{4}}|\d{{2}}){_TIME}")
_MONTH_YEAR = re.compile(r"(\d{1,2})[-/.](\d{4})")
_SPREADSHEET_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_EARLIEST_YEAR = 1800
_YEARS_AHEAD = 20
_ADVICE = (
    "Set date_order to dmy, mdy or ymd, in definitions/files.yml or as a var, or write dates as "
    "2024-01-31."
)

# The first day of the period, and whether the period is a `year`, `month` or `day`.
PartialDate = tuple[date, str]


def parse_date(text: str, order: Callable[[], str]) -> PartialDate | None:
    """Read one date. `order` is asked only for a spelling such as 01/02/2024."""
    if _SPREADSHEET_SERIAL.fullmatch(text):
        return _SPREADSHEET_EPOCH + timedelta(int(text[:5])), "day"
    if match := _COMPACT.fullmatch(text) or _YEAR_FIRST.fullmatch(text):
        return _build(*match.groups())
    if match := _MONTH_YEAR.fullmatch(text):
        return _build(match[2], match[1], None)
    if match := _YEAR_LAST.fullmatch(text):
        return _in_order(match, order())
    return _parse_words(text) if re.search("[A-Za-z]{3}", text) else None


def infer_order(values: Iterable[str], place: str) -> str:
    """Find the order of day and month from a whole column, where its values prove it."""
    matches = [match for value in values if (match := _YEAR_LAST.fullmatch(value))]
    if matches and all(map(_could_be_year_first, matches)):
        raise InputError(f"{place} could be day or year first. {_ADVICE}")
    readings = {order: [_in_order(match, order) for match in matches] for order in ("dmy", "mdy")}
    if readings["dmy"] == readings["mdy"]:
        return "dmy"
    pairs = list(zip(readings["dmy"], readings["mdy"], strict=True))
    day_first = any(dmy and not mdy for dmy, mdy in pairs)
    month_first = any(mdy and not dmy for dmy, mdy in pairs)
    if day_first != month_first:
        return "dmy" if day_first else "mdy"
    cause = "mixes day-first and month-first dates" if day_first else "could be day or month first"
    raise InputError(f"{place} {cause}. {_ADVICE}")


def settle_centuries(typed: dict[str, pa.Array], text: pa.Table) -> dict[str, pa.Array]:
    """Correct two-digit years, first read as past ones, by what each column and row allow."""
    dates = {name: column for name, column in typed.items() if column.type == pa.date32()}
    settled = {}
    for name, column in dates.items():
        is_birth = "birth" in name
        others = [dates[other] for other in dates if not re.search("birth|end|death", other)]
        first = pc.min_element_wise(*others) if others else pa.nulls(len(column), pa.date32())
        if is_birth:
            is_wrong = pc.greater(column, first)
        else:
            is_wrong = pc.less_equal(column, date(date.today().year + _YEARS_AHEAD - 100, 12, 31))
            if "end" in name:
                is_early = pc.and_(pc.less(column, first), pc.less(column, date(2000, 1, 1)))
                is_wrong = pc.or_kleene(is_wrong, is_early)
        if is_wrong.true_count:
            is_full = pc.match_substring_regex(text[name].combine_chunks(), r"\d{4}")
            is_wrong = pc.and_not(is_wrong, is_full).fill_null(False)
            century = relativedelta(years=-100 if is_birth else 100)
            moved = [day + century for day in column.filter(is_wrong).to_pylist()]
            settled[name] = pc.replace_with_mask(column, is_wrong, pa.array(moved, pa.date32()))
    return settled


def _could_be_year_first(match: re.Match[str]) -> bool:
    """Whether this reads well as 24-01-31."""
    reading = re.match(r"\d\d-\d\d-\d\d\b", match[0]) and _in_order(match, "ymd")
    return bool(reading and reading[0].year >= 2000)


def _in_order(match: re.Match[str], order: str) -> PartialDate | None:
    parts = dict(
        zip("dmy" if len(match[3]) == 4 and order == "ymd" else order, match.groups(), strict=True)
    )
    year = parts["y"] if len(parts["y"]) == 4 else str(_in_the_past(int(parts["y"])))
    return _build(year, parts["m"], parts["d"])


def _in_the_past(two_digit_year: int) -> int:
    this_year = date.today().year
    return this_year - (this_year - two_digit_year) % 100


def _build(year: str, month: str | None, day: str | None) -> PartialDate | None:
    try:
        start = date(int(year), int(month or 1), int(day or 1))
    except ValueError:
        return None
    precision = "day" if day else "month" if month else "year"
    return (start, precision) if start.year >= _EARLIEST_YEAR else None


def _parse_words(text: str) -> PartialDate | None:
    # A part that changes with the default was not in the text.
    try:
        one, other = (
            parser.parse(text, default=default, ignoretz=True)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
    except (ValueError, OverflowError):
        return None
    if one.year != other.year or one.month != other.month:
        return None
    year = one.year if str(one.year) in text else _in_the_past(one.year % 100)
    return _build(str(year), str(one.month), str(one.day) if one.day == other.day else None)
