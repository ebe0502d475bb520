"""How numbers and coded values are written."""

import csv
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from pvmart.pages.small_counts import LEAST_SHOWN, is_withheld
from pvmart.project import project_folder
from pvmart.rows import Row

UNKNOWN = "–"
# The datasets of health records all start so.
RECORDS = "ehr_"
ROLES = {
    "PS": "primary suspect",
    "SS": "secondary suspect",
    "I": "interacting",
    "C": "concomitant",
    "DN": "not taken",
}
_VALUES = {
    "sex": {"F": "female", "M": "male"},
    "report_type": {
        "EXP": "expedited",
        "PER": "periodic",
        "DIR": "direct",
        "5DAY": "5-day",
        "30DAY": "30-day",
    },
    "role": ROLES,
}
_COVARIATES = {
    "hlt": "MedDRA high-level term",
    "hlgt": "MedDRA high-level group",
    "soc": "MedDRA organ class",
    "smq": "MedDRA query, narrow",
    "smq_broad": "MedDRA query, broad",
    "epc": "Pharmacologic class",
    "missing": "Not stated",
    "year": "Year received",
    **{f"atc{level}": f"ATC class, level {level}" for level in "1234"},
}


def count(value: float | None) -> str:
    return UNKNOWN if value is None else f"{value:,.0f}"


def counted(n: float, noun: str) -> str:
    return f"{count(n)} {noun}{'' if n == 1 else 's'}"


def count_in(row: Row, name: str) -> str:
    return f"<{LEAST_SHOWN}" if is_withheld(row, name) else count(row[name])


def number(value: float | None) -> str:
    if value is None:
        return UNKNOWN
    decimals = 0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2
    return f"{value:z,.{decimals}f}".replace("-", "−")


def percent(share: float | None) -> str:
    if share is None:
        return UNKNOWN
    if 0 < share < 0.0005:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.095 or 0.995 < share < 1 else f"{share:.0%}"


def level(width: Any) -> str:
    return f"{100 * float(width):g}%"


def limits(row: Row, name: str) -> str:
    """From the columns NAME_lower and NAME_upper."""
    lower, upper = row[f"{name}_lower"], row[f"{name}_upper"]
    return "" if lower is None else f"{number(lower)} to {number(upper)}"


def interval(row: Row, name: str) -> str:
    return f"{number(row[name])} ({ends})" if (ends := limits(row, name)) else number(row[name])


def age(years: float | None) -> str:
    if years is None:
        return UNKNOWN
    return counted(round(12 * years), "month") if years < 2 else counted(int(years), "year")


def text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return UNKNOWN if value is None else str(value)


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def covariate(name: str) -> str:
    return _COVARIATES.get(name) or sentence(name.replace("_", " "))


def value(covariate: str, coded: str | None) -> str:
    if coded is None or covariate == "missing":
        return text(coded).replace("_", " ")
    words = _countries() if covariate == "country" else _VALUES.get(covariate, {})
    return words.get(coded, coded)


def window(dataset: str) -> str:
    """`ehr_60d` as `60 days`, and `ehr_61_180d` as `61 to 180 days`."""
    name = dataset.removeprefix(RECORDS)
    days = re.sub(r"d$", " days", name).replace("_", " to ")
    return {"ever": "any time after", "on_treatment": "on treatment"}.get(name, days)


def dataset(name: str) -> str:
    return f"health records ({window(name)})" if name.startswith(RECORDS) else name


def feature(pair: str) -> str:
    """`country=CN` as `Country: China`."""
    name, _, coded = pair.partition("=")
    return f"{covariate(name)}: {value(name, coded)}" if coded else pair


def about_filters(fault: str) -> str:
    """A macro's message, which speaks of arguments, in the words of the filters."""
    fault = re.sub(r"The argument (\w+) is wrong\.", r"Check the filter “\1”.", fault)
    fault = re.sub(r"These restrictions leave no report.*", "These filters leave no report.", fault)
    return re.sub(r"\b(received|without|versus)_", r"\1 ", fault)


@cache
def _countries() -> dict[str, str]:
    with (project_folder() / "seeds/reports/countries.csv").open(encoding="utf-8") as stream:
        return {row["country"]: row["country_name"] for row in csv.DictReader(stream)}
