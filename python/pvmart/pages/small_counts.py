"""Withholds small counts of patients and notes, which could point to a person."""

import re

from pvmart.rows import Row

LEAST_SHOWN = 5
_SCORES = "estimate|ratio|risk_per|(crude_)?risk_ratio|rate_ratio|ic(_|$)"
_RATES = "probability|auroc|sensitivity|specificity|ppv|f_measure|brier"
# Each count, and the start of the names of columns from which it could be worked out.
_REVEALED_BY = {
    **dict.fromkeys(["n_cases", "n_risk", "observed"], _SCORES),
    "comparator_cases": "comparator_risk_per|(crude_)?risk_ratio",
    **dict.fromkeys(["n_exposed", "n_starters"], f"{_SCORES}|expected|person_years"),
    "comparator_exposed": "comparator_(risk_per|person_years)",
    **dict.fromkeys(["n_notes", "n_positive"], _RATES),
    **dict.fromkeys(["n_with_history", "comparator_with_history", "n_bleeding_notes"], "$"),
    **dict.fromkeys(["n_screened", "n_labelled", "n_suspected", "n_rows", "n_patients"], "$"),
}


def withhold(row: Row) -> Row:
    """The row with such counts blank, and their names in the column `withheld`."""
    small = [name for name in _REVEALED_BY if 0 < (row.get(name) or 0) < LEAST_SHOWN]
    if not small or row.get("source") == "reports":
        return row | {"withheld": ""}
    revealing = re.compile("|".join(_REVEALED_BY[name] for name in small))
    blank = [name for name in row if name in small or revealing.match(name)]
    return row | dict.fromkeys(blank) | {"withheld": " ".join(small)}


def falling_where_shown(value: str, count: str) -> str:
    """SQL for an order by `value`, in which a row's place does not reveal a withheld `count`."""
    return f"if({count} >= {LEAST_SHOWN}, {value}, null) desc nulls last"


def is_withheld(row: Row, name: str) -> bool:
    return name in row.get("withheld", "").split()
