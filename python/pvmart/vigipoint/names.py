"""Compares the names that users type with the ones that exist."""

import re
from collections.abc import Iterable
from difflib import get_close_matches


def plain(text: str) -> str:
    """Lower case with single spaces, as the SQL macro `clean_name` gives."""
    return " ".join(text.lower().split())


def as_column_name(text: str) -> str:
    """`Age group` is the covariate `age_group`, as it would be in a file's header."""
    return re.sub(r"[\W_]+", "_", text.lower()).strip("_")


def nearest(name: str, valid: Iterable[str]) -> str:
    """A sentence that offers the valid names most like `name`."""
    spellings = {plain(each): each for each in valid}
    wanted = plain(name)[:200]
    close = get_close_matches(wanted, spellings, n=5, cutoff=0.6)
    close += sorted((each for each in spellings if wanted in each), key=len)[:5]
    close = close or get_close_matches(wanted, spellings, n=5, cutoff=0)
    offered = list(dict.fromkeys(spellings[each] for each in close))[:5]
    return f"Nearest: {', '.join(offered)}." if offered else "There are none."
