"""The phrases that give a mention its context: the seed `note_triggers`, and a site's own."""

from collections import defaultdict
from functools import partial

import numpy as np
import pyarrow as pa

from pvmart.errors import InputError
from pvmart.notes.tokens import normalise

# What a trigger may say of any mention, and what it may say only of a bleed or of a drug.
GENERAL = ("negated", "other person", "allergy", "hypothetical", "historical", "resolved", "cause")
SPECIAL = (
    *("operative", "afterwards", "held", "stopped", "long ago", "former use"),
    *("in use", "dosed", "offered", "sought", "old bleed", "no medication", "besides", "earlier"),
    *("reported", "timed", "uncertain", "minor", "marked"),
)
NO_TRIGGER = -1
ACTIONS = (
    *("forward", "backward", "answer", "reply", "section", "onward"),
    *("reference", "statement", "closed statement"),
    *("stop", "stop outside list", "end section", "cancel forward", "cancel backward", "pseudo"),
    "other topic",
)
UNLIMITED = 10_000


class Triggers:
    """The seed as arrays, with one row for each distinct phrase."""

    def __init__(self, seed: pa.Table) -> None:
        rules = sorted(
            (row["phrase"], row["context"], row["action"], row["reach"] or UNLIMITED)
            for row in seed.to_pylist()
        )
        spellings = normalise([rule[0] for rule in rules])
        written = dict(zip(spellings, (rule[0] for rule in rules), strict=True))
        self.phrases, self.written = list(written), pa.array(written.values(), pa.string())
        rows = {phrase: row for row, phrase in enumerate(self.phrases)}
        # For a context and an action, how far each phrase reaches: 0 if it has no such rule.
        self.reach: dict[tuple[str, str], np.ndarray] = defaultdict(
            partial(np.zeros, len(rows), np.int16)
        )
        for spelling, (_, context, action, reach) in zip(spellings, rules, strict=True):
            for each in (*GENERAL, *SPECIAL) if context == "all" else (context,):
                self.reach[each, action][rows[spelling]] = reach
        self.has_rule = {
            context: np.any([self.reach[context, action] for action in ACTIONS], axis=0)
            for context in (*GENERAL, *SPECIAL)
        }


def with_own_triggers(seed: pa.Table, supplied: pa.Table) -> pa.Table:
    """Adds the triggers of `stg_notes__terms`, in place of the seed's for the same phrase."""
    own = [
        {"context": row["concept"].lower(), "action": row["kind"].removesuffix(" trigger")}
        | {"phrase": row["term"], "reach": None}
        for row in supplied.to_pylist()
    ]
    for row, spelling in zip(own, normalise([row["phrase"] for row in own]), strict=True):
        if row["context"] not in (*GENERAL, *SPECIAL) or not spelling:
            raise InputError(
                f"definitions/concepts: the trigger {row['phrase']} needs a word in it, and one of "
                f"these as its concept: {', '.join((*GENERAL, *SPECIAL))}."
            )
    replaced = {(row["context"], row["phrase"].lower()) for row in own}
    kept = [row for row in seed.to_pylist() if (row["context"], row["phrase"]) not in replaced]
    return pa.Table.from_pylist(kept + own, seed.schema)
