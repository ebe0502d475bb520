"""The ways in which exports and people write that there is no value. Every reader uses these."""

import pyarrow as pa
import pyarrow.compute as pc

# What programs write for an empty cell.
PLACEHOLDERS = ("", "-", "?", ".", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "\\n")
# What people write. In a name or an id, such a word may be the value itself.
UNKNOWNS = (*PLACEHOLDERS, "u", "unk", "unknown", "ns", "not specified")


def is_among(text: pa.Array, words: tuple[str, ...]) -> pa.Array:
    return pc.is_in(pc.utf8_lower(text), pa.array(words))


def without(text: pa.Array, words: tuple[str, ...]) -> pa.Array:
    """The text with NULL for each of `words`, in any letter case."""
    # Only short values can match, and most columns have none.
    is_short = pc.less_equal(pc.binary_length(text), max(map(len, words)))
    found = pc.unique(text.filter(is_short))
    found = found.filter(is_among(found, words))
    return pc.if_else(pc.is_in(text, found), None, text) if len(found) else text
