"""Words as features. Only words of a public vocabulary count, so none is a patient's own."""

import re
from functools import cache

import pyarrow as pa

from pvmart.notes.conditions import open_conditions

WORD_PREFIX = "word: "
_WORD = re.compile(r"[a-z]{3,}")


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(_WORD.findall(" ".join(open_conditions())))


def with_words(notes: pa.Table) -> pa.ChunkedArray:
    """Each note's `features`, and then the words of its `text`."""
    lists = [
        [*(features or ()), *(WORD_PREFIX + word for word in _public_words(text or ""))]
        for features, text in zip(
            notes["features"].to_pylist(), notes["text"].to_pylist(), strict=True
        )
    ]
    return pa.chunked_array([lists], pa.list_(pa.string()))


def _public_words(text: str) -> list[str]:
    return sorted(_vocabulary().intersection(_WORD.findall(text.lower())))
