"""Decides what the words around a mention say of it, in the manner of ConText.

Harkema, Dowling, Thornblade and Chapman (2009), J Biomed Inform 42:839. The seed `note_triggers`
holds the phrases, and its description says what each action does.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from pvmart.notes.judging import Subjects
from pvmart.notes.references import antecedents, apart_from, statements_around
from pvmart.notes.sentences import Breaks, at_or_after, at_or_before, merge, starts_lost_line
from pvmart.notes.tokens import EDGE, Spans, Tokens
from pvmart.notes.triggers import ACTIONS, GENERAL, NO_TRIGGER, SPECIAL, UNLIMITED, Triggers

# A trigger that reaches no further than this is about one item, so a comma ends it.
_ONE_ITEM = 6
# How many more words a label may have after its trigger. A denial has none: `no fever exam: ...`.
_LABEL_REACH = {"hypothetical": 3, "sought": 3}
# After these, the word before a colon is no label: `CT to exclude a bleed: normal`.
_BEFORE_OBJECT = ("a", "an", "any", "for", "of", "or", "exclude", "out")


def deciding_triggers(
    triggers: Triggers,
    found: Spans,
    tokens: Tokens,
    breaks: Breaks,
    mentions: Spans,
    subjects: Subjects | None = None,
) -> dict[str, np.ndarray]:
    """For each context and mention, the row of the trigger that puts it there, or `NO_TRIGGER`.

    The special contexts are those of bleeds and culprit drugs, so they need `subjects`.
    """
    titles = found[triggers.reach["heading", "stop"][found.rows] > 0]
    headings = titles.starts[_is_heading(titles, tokens, breaks)]
    labels = breaks.colons[~tokens.are_among(_BEFORE_OBJECT, breaks.colons - 2)] - 1
    labels = merge(labels, titles.starts[starts_lost_line(tokens, titles.starts)])

    def scopes_of(context: str, among: Spans) -> _Scopes:
        reach = {action: triggers.reach[context, action] for action in ACTIONS}
        # An amount is a finding: `no fracture, 70 mL of blood`.
        ends = merge(labels, breaks.amounts) if context == "negated" else labels
        unhidden, label_reach = _unhidden(triggers, context, among), _LABEL_REACH.get(context, 0)
        return _Scopes(reach, unhidden, tokens, breaks, headings, ends, label_reach)

    scopes = {context: scopes_of(context, found) for context in GENERAL}
    deciding = {context: scopes[context].deciding_rows(mentions) for context in GENERAL}
    if subjects is None:
        return deciding

    is_key = subjects.is_bleed | subjects.is_culprit
    # Many notes name no bleed and no culprit, and so need no special trigger.
    near_key = found[_may_reach(found, mentions[is_key], breaks)]
    for context in SPECIAL:
        scopes[context] = scopes_of(context, near_key)
        deciding[context] = np.full(len(mentions), NO_TRIGGER)
        deciding[context][is_key] = scopes[context].deciding_rows(mentions[is_key])

    for context in ("negated", "old bleed", "former use", "held", "stopped"):
        references, reach = scopes[context].having("reference")
        if context == "stopped":
            # In `It was stopped in 2019`, the date stands by the reference and not by the drug.
            reach = reach * (scopes["long ago"].deciding_rows(references) != NO_TRIGGER)
        is_meant = subjects.is_bleed if context in ("negated", "old bleed") else subjects.is_culprit
        limits = merge(breaks.edges, scopes[context].having("other topic")[0].starts)
        if context in ("former use", "stopped"):
            limits = merge(limits, headings)
        places, rows = antecedents(references, reach, mentions, is_meant, limits)
        deciding["former use" if context == "stopped" else context][places] = rows
    around = partial(statements_around, mentions=mentions, breaks=breaks)
    statements = scopes["no medication"].statements()
    earlier, later = around(apart_from(statements, mentions[subjects.is_culprit], breaks))
    return deciding | {
        "no medication earlier": earlier,
        "no medication later": later,
        "list earlier": around(scopes["in use"].section_ends())[0],
    }


def _unhidden(triggers: Triggers, context: str, found: Spans) -> Spans:
    """A phrase hides shorter ones, but only in the contexts for which it has a rule."""
    found = found[triggers.has_rule[context][found.rows]]
    longest = found.longest()
    if context in GENERAL:
        return longest
    # `She stopped` looks back, and must not hide the `stopped` of `She stopped warfarin`.
    reach = triggers.reach
    looks_ahead = reach[context, "forward"] + reach[context, "cancel forward"] > 0
    looks_back = reach[context, "backward"] + reach[context, "cancel backward"] > 0
    only_back = looks_back & ~looks_ahead & (reach[context, "pseudo"] == 0)
    ahead = found[~only_back[found.rows]].longest()
    others = longest[looks_back[longest.rows] | ~looks_ahead[longest.rows]]
    return others.joined(ahead[looks_ahead[ahead.rows]])


def _may_reach(found: Spans, mentions: Spans, breaks: Breaks) -> np.ndarray:
    """Whether each phrase is in a note with one of these mentions."""
    has_mention = np.zeros(len(breaks.edges) + 1, dtype=bool)
    has_mention[np.searchsorted(breaks.edges, mentions.starts)] = True
    return has_mention[np.searchsorted(breaks.edges, found.starts)]


@dataclass(frozen=True)
class _Scopes:
    """The triggers of one context in one batch of text."""

    reaches: dict[str, np.ndarray]
    found: Spans
    tokens: Tokens
    breaks: Breaks
    headings: np.ndarray
    labels: np.ndarray
    label_reach: int

    def deciding_rows(self, mentions: Spans) -> np.ndarray:
        found, breaks = self.found, self.breaks
        if not len(found) or not len(mentions):
            return np.full(len(mentions), NO_TRIGGER)
        stops = found[(self._reach("stop") > 0) | self._stops_outside_list()]
        # A label ends what came before it, unless it is itself a trigger.
        labels = self.labels[~self._are_triggers(self.labels)]
        clauses = merge(breaks.sentences, breaks.questions, labels, stops.starts)
        backward = partial(
            self._backward, stops=merge(breaks.sentences, stops.ends), mentions=mentions
        )
        answers = self._reach_if("answer", self._is_answer)
        ahead = self._forward(self._reach("forward") * (answers == 0), clauses, mentions)
        ahead = np.where(ahead >= 0, ahead, self._sections(mentions))
        ahead = np.where(ahead >= 0, ahead, self._lists(clauses, mentions))
        # In `no change in vision or melena`, the melena is still denied.
        items = merge(clauses, breaks.alternatives)
        cancelling = self._forward(self._reach("cancel forward"), items, mentions)
        cancelling[found.ends[cancelling] > mentions.starts] = NO_TRIGGER
        cancelling_back = backward(self._reach("cancel backward"))
        behind = backward(np.maximum(self._reach("backward"), answers))
        # A cancelling phrase wins, unless a trigger stands between it and the mention.
        ahead[(cancelling > ahead) | (cancelling_back >= 0)] = NO_TRIGGER
        is_nearer = (cancelling_back >= 0) & (cancelling_back < behind)
        behind[(cancelling >= 0) | is_nearer] = NO_TRIGGER
        deciding = np.where(ahead >= 0, ahead, behind)
        # Nothing cancels these: in `On warfarin? No`, the reply has the last word.
        replies = self._reach_if("reply", self._is_on_topic)
        for certain in (
            self._backward(replies, breaks.sentences, mentions),
            self._forward(self._reach("onward"), breaks.edges, mentions),
        ):
            deciding = np.where(deciding >= 0, deciding, certain)
        return np.where(deciding >= 0, found.rows[deciding], NO_TRIGGER)

    def having(self, action: str) -> tuple[Spans, np.ndarray]:
        reach = self._reach(action)
        return self.found[reach > 0], reach[reach > 0]

    def statements(self) -> Spans:
        """A closed one must end its phrase, since `no medication side effects` says less."""
        is_closed = self._reach_if("closed statement", self._is_answer) > 0
        return self.found[is_closed | (self._reach("statement") > 0)]

    def section_ends(self) -> Spans:
        """Each section's trigger, moved to the next known heading of its note if there is one."""
        titles = self.having("section")[0]
        titles = titles[_is_heading(titles, self.tokens, self.breaks)]
        ends = at_or_after(merge(self.headings, self.breaks.edges), titles.ends)
        return Spans(ends, ends, titles.rows)[~self.tokens.are(EDGE, ends)]

    def _reach(self, action: str) -> np.ndarray:
        return self.reaches[action].take(self.found.rows)

    def _reach_if(self, action: str, holds: Callable[[Spans], np.ndarray]) -> np.ndarray:
        """The reach of the triggers that pass a test, which only those with the action take."""
        reach = self._reach(action)
        reach[reach > 0] *= holds(self.found[reach > 0])
        return reach

    def _are_triggers(self, labels: np.ndarray) -> np.ndarray:
        """Whether a trigger ends each label, as in `Denies:`, or begins it: `Risks reviewed:`."""
        ends = np.append(0, self.found.ends[self._reach("forward") > 0])
        nearest = at_or_before(np.sort(ends), labels + 1)
        is_within = nearest > at_or_before(self.breaks.sentences, labels)
        return is_within & (labels + 1 - nearest <= self.label_reach)

    def _is_on_topic(self, replies: Spans) -> np.ndarray:
        """A `no` to `Any change to warfarin?` does not deny the warfarin."""
        topics = merge(np.array([-1]), self.having("other topic")[0].starts)
        starts = replies.starts
        return at_or_before(topics, starts) < at_or_before(self.breaks.sentences, starts)

    def _stops_outside_list(self) -> np.ndarray:
        """`No fall, large bruise` ends the denial, unlike `no mass, large bleed or shift`."""
        stops = self._reach("stop outside list") > 0
        starts, breaks = self.found.starts[stops], self.breaks
        next_or = at_or_after(np.append(breaks.alternatives, len(self.tokens)), starts)
        stops[stops] = next_or >= at_or_after(breaks.sentences, starts)
        return stops

    def _is_answer(self, found: Spans) -> np.ndarray:
        """`Melena: no` answers what came before, where `Abdomen: no bruising` does not."""
        tokens = self.tokens
        is_before_label = tokens.are(":?", np.minimum(found.ends + 1, len(tokens) - 1))
        return (
            (at_or_after(self.breaks.sentences, found.ends) == found.ends)
            | tokens.are(".,;)", found.ends)
            | (tokens.are(":?", found.starts - 1) & is_before_label)
        )

    def _forward(self, reach: np.ndarray, stops: np.ndarray, mentions: Spans) -> np.ndarray:
        active = np.flatnonzero(reach)
        if not len(active):
            return np.full(len(mentions), NO_TRIGGER)
        spans, reach = self.found[active], reach[active]
        limits = np.minimum(at_or_after(stops, spans.ends), spans.ends + reach)
        item_ends = at_or_after(self.breaks.commas, spans.ends)
        limits = np.where(reach <= _ONE_ITEM, np.minimum(limits, item_ends), limits)
        # What is said in brackets stays in them.
        opens, closes = self.breaks.asides
        aside = np.searchsorted(opens, spans.starts) - 1
        limits = np.where(spans.starts < closes[aside], np.minimum(limits, closes[aside]), limits)
        return _covering(active, spans.starts, limits, mentions.starts)

    def _backward(self, reach: np.ndarray, stops: np.ndarray, mentions: Spans) -> np.ndarray:
        active = np.flatnonzero(reach)[::-1]
        if not len(active):
            return np.full(len(mentions), NO_TRIGGER)
        spans, reach = self.found[active], reach[active]
        limits = np.maximum(at_or_before(stops, spans.starts), spans.starts - reach)
        # The label in `Melena: no` is in reach, and so is the word before `(resolved)`.
        item_starts = at_or_before(self.breaks.commas, np.maximum(spans.starts - 2, 0))
        item_starts = np.where(self.tokens.are(",", spans.starts - 1), spans.starts, item_starts)
        limits = np.where(reach <= _ONE_ITEM, np.maximum(limits, item_starts), limits)
        # Mirrored, this is the forward problem.
        return _covering(active, -spans.starts - 1, -limits, -mentions.ends)

    def _lists(self, clauses: np.ndarray, mentions: Spans) -> np.ndarray:
        """A trigger that reaches the colon of `Return if you have:` reaches the lines under it."""
        ahead = self._reach("forward")
        active = np.flatnonzero(ahead)
        ends, (colons, list_ends) = self.found.ends[active], self.breaks.lists
        # The colon may be part of the trigger.
        following = np.searchsorted(colons, ends - 1)
        reaches_colon = at_or_after(clauses, ends) >= colons[following]
        opens_list = (colons[following] <= ends) | (reaches_colon & (ahead[active] == UNLIMITED))
        opens_list &= colons[following] < len(self.tokens)
        active, following = active[opens_list], following[opens_list]
        closers = merge(
            self.found.starts[self._reach("end section") > 0], self.headings, self.breaks.edges
        )
        limits = np.minimum(list_ends[following], at_or_after(closers, colons[following]))
        return _covering(active, colons[following], limits, mentions.starts)

    def _sections(self, mentions: Spans) -> np.ndarray:
        reach = self._reach("section")
        active = np.flatnonzero(reach)
        active = active[_is_heading(self.found[active], self.tokens, self.breaks)]
        if not len(active):
            return np.full(len(mentions), NO_TRIGGER)
        spans = self.found[active]
        closers = self.found.starts[self._reach("end section") > 0]
        stops = merge(self.breaks.paragraphs, self.breaks.colons - 1, self.headings, closers)
        limits = np.minimum(at_or_after(stops, spans.ends), spans.ends + reach[active])
        limits = np.minimum(limits, self._ends_of_one_line(spans.ends + 1))
        return _covering(active, spans.ends - 1, limits, mentions.starts)

    def _ends_of_one_line(self, firsts: np.ndarray) -> np.ndarray:
        """A section such as `PMH: gout, asthma.`, written beside its heading, is one statement."""
        tokens, sentences = self.tokens, self.breaks.sentences
        firsts = np.minimum(firsts, len(tokens) - 2)
        ends = at_or_after(sentences[~tokens.are(";", sentences - 1)], firsts + 1)
        has_comma = at_or_after(self.breaks.commas, firsts + 1) < ends
        is_whole = has_comma | self._start_lines(np.minimum(ends, len(tokens) - 1))
        is_beside = ~self._start_lines(firsts) & ~self._start_lines(firsts - 1)
        return np.where(is_beside & is_whole & ~tokens.are(",", firsts), ends, len(tokens))

    def _start_lines(self, positions: np.ndarray) -> np.ndarray:
        tokens = self.tokens
        gaps = zip(tokens.ends[positions - 1], tokens.starts[positions], strict=True)
        return np.array(["\n" in tokens.text[start:end] for start, end in gaps], dtype=bool)


def _is_heading(spans: Spans, tokens: Tokens, breaks: Breaks) -> np.ndarray:
    """Whether each phrase has a colon or a question mark after it, or a line to itself."""
    starts_line = at_or_before(breaks.sentences, spans.starts) == spans.starts
    ends_line = at_or_after(breaks.sentences, spans.ends) == spans.ends
    is_question = starts_line & tokens.are("?", spans.ends)
    return tokens.are(":", spans.ends) | is_question | (starts_line & ends_line)


def _covering(
    triggers: np.ndarray, starts: np.ndarray, limits: np.ndarray, positions: np.ndarray
) -> np.ndarray:
    """For each position, a trigger with `start < position < limit`: the nearest, if it has."""
    if not len(triggers):
        return np.full(len(positions), NO_TRIGGER)
    nearest = np.searchsorted(starts, positions) - 1
    is_furthest = limits == np.maximum.accumulate(limits)
    furthest = np.maximum.accumulate(np.where(is_furthest, np.arange(len(limits)), 0))
    chosen = np.where(limits[nearest] > positions, nearest, furthest[nearest])
    return np.where((nearest >= 0) & (limits[chosen] > positions), triggers[chosen], NO_TRIGGER)
