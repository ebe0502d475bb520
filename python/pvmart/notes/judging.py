"""Settles each mention's context from the triggers that reach it, and from the rest of its note."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from pvmart.notes.triggers import NO_TRIGGER

# A single dose is over once it is in the past. Other drugs under `past history` are still taken.
_GIVEN_ONCE = ("heparin", "enoxaparin", "dalteparin", "ketorolac", "low molecular weight heparin")
_REGULAR_CLASSES = ("anticoagulant", "antiplatelet", "serotonin reuptake inhibitor")
# Where several apply, the first names the mention's context.
CONTEXTS = (
    *("negated", "other person", "allergy", "hypothetical", "historical"),
    *("operative", "afterwards", "resolved"),
)


@dataclass(frozen=True)
class Subjects:
    """What each mention is, in order. A culprit is a drug of a class that causes bleeding."""

    notes: np.ndarray
    concepts: np.ndarray
    classes: np.ndarray
    is_bleed: np.ndarray
    is_culprit: np.ndarray
    # Named only by its class, as `a blood thinner` is.
    is_class: np.ndarray
    is_long_term: np.ndarray
    is_regular: np.ndarray
    is_given_for_relief: np.ndarray


def is_given_once(concept: str, drug_class: str | None) -> bool:
    return concept in _GIVEN_ONCE or drug_class in ("thrombolytic", None)


def is_regular(concept: str, drug_class: str | None) -> bool:
    """Whether a patient would count the drug among their medicines."""
    return drug_class in _REGULAR_CLASSES and concept not in ("aspirin", "heparin")


def is_given_for_relief(concept: str, drug_class: str | None) -> bool:
    """Whether an emergency department often gives or advises the drug."""
    return drug_class == "nsaid" or is_given_once(concept, drug_class)


def settle(triggers: dict[str, np.ndarray], subjects: Subjects) -> np.ndarray:
    """A row for each of `CONTEXTS`, with the deciding trigger of each mention."""
    rows, is_bleed, is_culprit = dict(triggers), subjects.is_bleed, subjects.is_culprit
    has = {context: found != NO_TRIGGER for context, found in triggers.items()}
    has_ended = is_culprit & has["stopped"] & has["long ago"]
    is_former = has_ended | (is_culprit & has["former use"])
    rows["historical"] = np.select(
        [has_ended, is_former, subjects.is_long_term, is_bleed & has["old bleed"]],
        [rows["stopped"], rows["former use"], NO_TRIGGER, rows["old bleed"]],
        rows["historical"],
    )
    rows["operative"] = np.where(is_bleed | is_culprit, rows["operative"], NO_TRIGGER)
    for context, applies in (("sought", is_bleed), ("offered", is_culprit & ~has["in use"])):
        rows["hypothetical"] = np.where(applies & has[context], rows[context], rows["hypothetical"])
    # Only a drug that was being taken can be held.
    is_held = is_culprit & has["held"] & ~is_former
    for context in ("negated", "hypothetical", "historical", "afterwards"):
        rows[context] = np.where(is_held, NO_TRIGGER, rows[context])

    is_current = np.all([rows[c] == NO_TRIGGER for c in CONTEXTS[:-2]], axis=0)
    last_bleeding_note = np.maximum.accumulate(np.where(is_bleed & is_current, subjects.notes, -1))
    follows_bleed = is_culprit & (last_bleeding_note == subjects.notes)
    rows["afterwards"] = np.where(follows_bleed & ~has["earlier"], rows["afterwards"], NO_TRIGGER)
    _weigh_whole_note(rows, subjects, is_held, is_former, follows_bleed)
    return np.stack([rows[context] for context in CONTEXTS])


def _weigh_whole_note(
    rows: dict[str, np.ndarray],
    subjects: Subjects,
    is_held: np.ndarray,
    is_former: np.ndarray,
    follows_bleed: np.ndarray,
) -> None:
    """Gives a culprit that seems to be taken the context that the rest of its note calls for."""
    is_taken = subjects.is_culprit & np.all([rows[c] == NO_TRIGGER for c in CONTEXTS[:-1]], axis=0)
    is_open = is_taken & ~is_held
    is_untold = (rows["in use"] == NO_TRIGGER) & (rows["cause"] == NO_TRIGGER)
    is_bare = is_open & (rows["in use"] == NO_TRIGGER) & (rows["dosed"] == NO_TRIGGER)
    earlier = partial(_from_same_note, notes=subjects.notes, keys=subjects.concepts)

    def lend(context: str, where: np.ndarray, lent: np.ndarray) -> None:
        rows[context] = np.where(where & (lent != NO_TRIGGER), lent, rows[context])

    # A drug that is only named is still what it was last said to be.
    is_first = earlier(np.where(is_taken, 0, NO_TRIGGER)) == NO_TRIGGER
    for context in ("negated", "other person", "allergy", "historical", "afterwards"):
        lend(context, is_bare & is_first, earlier(rows[context]))
    # A list may be out of date, so a later word that the drug ended outranks it.
    endings = np.where(is_former, rows["historical"], NO_TRIGGER)
    lend("historical", is_open, earlier(endings, step=-1))
    # `Was on warfarin` has ended if the note goes on to deny anticoagulants.
    is_whole_class = subjects.is_class & (rows["besides"] == NO_TRIGGER)
    denials = np.where(is_whole_class, rows["negated"], NO_TRIGGER)
    denied_earlier, denied_later = (
        earlier(denials, keys=subjects.classes, step=s) for s in (1, -1)
    )
    lend("historical", is_open & (denied_later != NO_TRIGGER), rows["stopped"])
    # `No medicines` may be boilerplate, and often leaves out painkillers and infusions.
    lend("negated", is_bare & subjects.is_regular, rows["no medication later"])

    # Once the patient's medicines are told, a drug that turns up after the bleed is treatment or
    # advice, unless the note says that it was being taken.
    is_late = is_taken & follows_bleed & is_first & is_untold
    is_last = earlier(np.where(is_taken, 0, NO_TRIGGER), step=-1) == NO_TRIGGER
    is_passing = is_late & is_last & (subjects.is_given_for_relief | is_bare)
    lend("negated", is_passing | (is_late & is_bare), rows["no medication earlier"])
    lend("afterwards", is_passing | (is_late & is_bare & ~subjects.is_long_term), denied_earlier)
    lend("afterwards", is_late & subjects.is_given_for_relief, earlier(rows["afterwards"]))
    lend("afterwards", is_passing & is_open & subjects.is_given_for_relief, rows["list earlier"])


def _from_same_note(
    rows: np.ndarray, notes: np.ndarray, keys: np.ndarray, step: int = 1
) -> np.ndarray:
    """The nearest trigger of an earlier mention with the same key; with a step of -1, a later."""
    order = np.lexsort((keys, notes))[::step]
    places = np.where(rows[order] != NO_TRIGGER, np.arange(len(order)), -1)
    last = np.concatenate([[-1], np.maximum.accumulate(places)])[:-1]
    source = order[last]
    is_same = (last >= 0) & (notes[source] == notes[order]) & (keys[source] == keys[order])
    lent = np.empty_like(rows)
    lent[order] = np.where(is_same, rows[source], NO_TRIGGER)
    return lent
