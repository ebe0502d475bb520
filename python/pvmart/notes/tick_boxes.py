"""Puts tick boxes into words that the triggers know."""

import re
from collections.abc import Iterator
from itertools import takewhile

from pvmart.notes.rewriting import Edit

_BOX = re.compile(
    r"\[[ _]{0,3}\]|\[(?:[Nn-]|[Nn][Oo])\]|\( {1,2}\)|[☐□◻○⬜❌]"
    r"|(\[ ?(?:[xXYy✓✔√*+]|Y[Ee][Ss]|yes) ?\]|\([xX✓✔•*]\)|[☒☑■✓✔✅◉])"
)
_BOX_MARKS = ("[", "( )", "(x)", "(X)", *"⬜❌☐□◻○☒☑■✓✔✅◉")
_YES_OR_NO = re.compile(
    r"\W*(?:(yes|y)|no|n|none|unknown|unsure|n/a)\s*(?:$|[.,;/|(-]|\s(?=\w+:))", re.I
)
_LAST_YES_OR_NO = re.compile(r"\b(?:(yes|y)|no|n|none|unknown|unsure)\W*$", re.I)
_TICKED_NONE = re.compile(r"\W*(?:none|nil|neither|no)\b", re.I)
_TICKED_LINE = re.compile(r"(?m)^(?:.*?_[xX]_|(?>.*?__ ).*? __).*")
_BLANK = re.compile(r"(?<!\S)_+(?:([xX])_+|_)(?!\w)")
_ITEM_END = re.compile(r"\.\s|[;|]|\s{2,}\S|$")


def blank_edits(text: str) -> Iterator[Edit]:
    """Makes boxes of `Fever _x_ Melena ___`. With no tick near, a blank may hide a name."""
    if "_x_" in text or "_X_" in text:
        for line in _TICKED_LINE.finditer(text):
            for blank in _BLANK.finditer(text, *line.span()):
                yield *blank.span(), "[x]" if blank[1] else "[ ]"


def box_edits(text: str) -> Iterator[Edit]:
    if not any(mark in text for mark in _BOX_MARKS):
        return
    start, lines = 0, text.split("\n")
    for number, line in enumerate(lines):
        boxes = list(_BOX.finditer(line))
        label = line[: boxes[0].start() if boxes else None].rstrip()
        options = [line] if boxes else list(takewhile(_BOX.search, lines[number + 1 : number + 30]))
        # A label whose options are all blank, as in `Bleeding: [ ] nose [ ] gums`, is denied.
        if label.endswith((":", "?")) and options and not any(map(_has_tick, options)):
            yield start + len(label) - 1, start + len(label), f"{label[-1]} no;"
        if boxes:
            before, after = line[: boxes[0].start()], line[boxes[-1].end() :]
            follow_items = any(map(str.isalnum, before)) and not any(map(str.isalnum, after))
            # As in `Aspirin: yes [x] no [ ] - since May`.
            follow_items |= all(_LAST_YES_OR_NO.search(line, 0, box.start()) for box in boxes)
            edits = _boxes_after(line, boxes) if follow_items else _boxes_before(line, boxes)
            yield from ((start + a, start + b, words) for a, b, words in edits)
        start += len(line) + 1


def _has_tick(line: str) -> bool:
    if not line[list(_BOX.finditer(line))[-1].end() :].strip():
        return any(box[1] for box in _BOX.finditer(line))
    return any(box[1] and not _TICKED_NONE.match(line, box.end()) for box in _BOX.finditer(line))


def _boxes_before(line: str, boxes: list[re.Match]) -> Iterator[Edit]:
    """As in `[x] melena [ ] syncope` and `Warfarin: [ ] yes [x] no`."""
    for box, end in zip(boxes, [*(b.start() for b in boxes[1:]), len(line)], strict=True):
        item = line[box.end() : end]
        if answer := _YES_OR_NO.match(item):
            yield box.start(), box.end() + answer.end(), _answer(box, answer)
        elif box[1]:
            # The first may belong to a heading, as in `Denies: [x] melena`.
            first = " " if line[: box.start()].strip() else "• "
            yield box.start(), box.end(), first if box is boxes[0] else "; "
        else:
            item_end = next(_ITEM_END.finditer(item, 2)).start()
            yield box.start(), box.end(), "; unticked "
            yield box.end() + item_end, box.end() + item_end, ";"


def _boxes_after(line: str, boxes: list[re.Match]) -> Iterator[Edit]:
    """As in `Melena [x] Syncope [ ]` and `Warfarin: yes [ ] no [x]`."""
    for box, start in zip(boxes, [0, *(b.end() for b in boxes)], strict=False):
        if answer := _LAST_YES_OR_NO.search(line, start, box.start()):
            yield answer.start(), box.end(), _answer(box, answer)
        else:
            yield box.start(), box.end(), "; " if box[1] else ": no; "


def _answer(box: re.Match, answer: re.Match) -> str:
    if not box[1]:
        return " "
    return ": yes; " if answer[1] else ": no; "
