"""Makes plain sentences of a note, however it was typed, dictated or exported."""

from pvmart.notes.dictation import SoundAlikes, is_unpunctuated, punctuation_edits
from pvmart.notes.forms import (
    answer_edits,
    bar_edits,
    denied_list_edits,
    json_edits,
    lead_in_edits,
    parallel_edits,
    question_edits,
)
from pvmart.notes.markup import markup_edits
from pvmart.notes.rewriting import Rewritten
from pvmart.notes.signs import sign_edits
from pvmart.notes.spelling import Speller
from pvmart.notes.terms import Terms
from pvmart.notes.tick_boxes import blank_edits, box_edits


class Cleaner:
    def __init__(self, terms: Terms, other_phrases: list[str]) -> None:
        """`other_phrases` are the triggers and the words for sites."""
        names = terms.own(terms.is_bleed | terms.is_culprit | terms.is_kind["measure"])
        phrases = [*terms.own(terms.is_bleed), *other_phrases]
        self.speller = Speller(names, phrases, terms.phrases)
        self._sound_alikes = SoundAlikes(terms.own(terms.is_culprit), terms.phrases)

    def __call__(self, text: str) -> Rewritten:
        steps = [markup_edits, json_edits, self.speller.hyphen_edits, lead_in_edits]
        steps += [blank_edits, box_edits, denied_list_edits, parallel_edits]
        steps += [answer_edits, bar_edits, question_edits, sign_edits]
        if is_unpunctuated(text):
            steps += [self._sound_alikes.edits, punctuation_edits]
        return Rewritten(text, *steps)
