"""Undoes what other programs do to numbers, and to ids that they took for numbers."""

import re
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pvmart.errors import InputError

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?")
_INTEGER = re.compile(r"(\d{1,15})([.,]0{1,2}|\.0+)?")
_SCIENTIFIC = r"\d(?:[.,]\d+)?[eE]\+\d{1,2}"
_GROUPED = r"^\s*[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?\s*$"
_SPACED = re.compile(r"[1-9]\d{0,2}([\s']\d{3})+([.,]\d+)?")
_DOTTED = r"^\s*[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?\s*$"
_DOUBLE_DIGITS = 15


def parse_number(text: str) -> float | None:
    if _SPACED.fullmatch(text):
        text = re.sub(r"[\s']", "", text)
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def parse_integer(text: str) -> int | None:
    if re.fullmatch(_SCIENTIFIC, text):
        text = _in_full(text) or ""
    elif re.match(_GROUPED, text):
        text = text.replace(",", "")
    return int(match[1]) if (match := _INTEGER.fullmatch(text)) else None


def restore_ids(text: pa.Array, is_code: bool, lines: np.ndarray, place: str) -> pa.Array:
    """`1002.0` and `1e+05` are ids written as numbers. ICD-9's `250.0` is a code as it stands."""
    data = text.buffers()[2]
    if data is None or not re.search(rb"[.,+]", memoryview(data)):
        return text
    whole = r"[1-9]\d{4,}" if is_code else r"(?:0|[1-9]\d*)"
    is_number = pc.match_substring_regex(text, rf"^(?:{whole}[.,]0{{1,2}}|{_SCIENTIFIC})$")
    is_number = is_number.fill_null(False)
    ids = [_in_full(value) for value in text.filter(is_number).to_pylist()]
    if None in ids:
        line = lines[is_number.to_numpy(zero_copy_only=False)][ids.index(None)]
        raise InputError(
            f"{place} on line {line} is a rounded number, like 1.23E+11: a spreadsheet has "
            "destroyed its digits. Export the file again, with that column as text."
        )
    return pc.replace_with_mask(text, is_number, pa.array(ids, pa.string())) if ids else text


def _in_full(text: str) -> str | None:
    """A whole number's digits, or None if some are lost."""
    number = Decimal(text.replace(",", "."))
    n_digits = number.adjusted() + 1
    # A spreadsheet writes `E` and rounds. R and Python write `e`, and drop only zeros.
    is_rounded = "E" in text and len(number.as_tuple().digits) < n_digits
    if is_rounded or n_digits > _DOUBLE_DIGITS or number != int(number):
        return None
    return str(int(number))


def without_thousands(text: pa.Array, delimiter: str, lines: np.ndarray, place: str) -> pa.Array:
    """Drop the comma of `1,095`, or among decimal commas the point of `1.095`."""
    if not pc.match_substring(text, ",").true_count:
        return text
    is_grouped = pc.match_substring_regex(text, _GROUPED)
    is_decimal = pc.and_not(pc.match_substring_regex(text, r"^\s*[-+]?\d*,\d+\s*$"), is_grouped)
    if delimiter == ";" or is_decimal.true_count:
        is_dotted = pc.match_substring_regex(text, _DOTTED)
        # Any other point shows that the column has both kinds of decimal mark.
        if is_dotted.true_count < pc.match_substring(text, ".").true_count:
            return text
        return pc.replace_substring(text, ".", "")
    if not is_grouped.true_count:
        return text
    if delimiter != "," and not pc.match_substring_regex(text, r"\d\.\d|,\d+,").true_count:
        raise InputError(
            f"{place} on line {lines[is_grouped.index(True).as_py()]} has a comma that could mark "
            "thousands or decimals. Write it as 1095 or 1.095."
        )
    return pc.if_else(is_grouped, pc.replace_substring(text, ",", ""), text)
