"""Words as features. Only words of a fixed vocabulary count, so none is a patient's own."""

import re
from functools import cache
from importlib.resources import files

import pyarrow as pa
import yaml

from pvmart.notes.conditions import open_conditions

WORD_PREFIX = "word: "
_WORD = re.compile(r"[a-z]{3,}")


@cache
def _vocabulary() -> frozenset[str]:
    listed = yaml.safe_load(files(__package__).joinpath("words.yml").read_text("utf-8"))
    return frozenset(_WORD.findall(" ".join([*listed, *open_conditions()])))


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
