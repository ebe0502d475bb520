"""Settles each mention's context from all the triggers that reach it."""

import numpy as np

from pvmart.notes.context import NO_TRIGGER

# A single dose is over once it is in the past. Other drugs under `past history` are still taken.
_GIVEN_ONCE = ("heparin", "enoxaparin", "ketorolac", "low molecular weight heparin")
# Where several apply, the first names the mention's context.
CONTEXTS = (
    *("negated", "other person", "allergy", "hypothetical", "historical"),
    *("operative", "afterwards", "resolved"),
)


def is_given_once(concept: str, drug_class: str | None) -> bool:
    return concept in _GIVEN_ONCE or drug_class in ("thrombolytic", None)


def settle(
    triggers: dict[str, np.ndarray],
    notes: np.ndarray,
    is_bleed: np.ndarray,
    is_culprit: np.ndarray,
    is_long_term: np.ndarray,
) -> np.ndarray:
    """A row for each of `CONTEXTS`, with the deciding trigger of each mention.

    Mentions are in order. A culprit is a drug of a class that causes bleeding.
    """
    rows = dict(triggers)
    has = {context: found != NO_TRIGGER for context, found in triggers.items()}
    has_ended = is_culprit & has["stopped"] & has["long ago"]
    rows["historical"] = np.select(
        [has_ended, is_culprit & has["former use"], is_long_term],
        [rows["stopped"], rows["former use"], NO_TRIGGER],
        rows["historical"],
    )
    rows["operative"] = np.where(is_bleed | is_culprit, rows["operative"], NO_TRIGGER)
    # Only a drug that was being taken can be held.
    is_held = is_culprit & has["held"] & ~has_ended & ~has["former use"]
    for context in ("negated", "hypothetical", "historical", "afterwards"):
        rows[context] = np.where(is_held, NO_TRIGGER, rows[context])

    is_current = np.all([rows[c] == NO_TRIGGER for c in CONTEXTS[:-2]], axis=0)
    last_bleeding_note = np.maximum.accumulate(np.where(is_bleed & is_current, notes, -1))
    follows_bleed = is_culprit & (last_bleeding_note == notes)
    rows["afterwards"] = np.where(follows_bleed, rows["afterwards"], NO_TRIGGER)
    return np.stack([rows[context] for context in CONTEXTS])
