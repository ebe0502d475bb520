"""Puts tick boxes, answers and signs into words that the triggers know."""

import re
from collections.abc import Iterator
from itertools import chain

from pvmart.notes.rewriting import Edit

_BOX = re.compile(r"\[[ _]{0,3}\]|\( {1,2}\)|[☐□◻○]|(\[ ?[xX✓✔√*+] ?\]|\([xX✓✔]\)|[☒☑■✓✔✅◉])")
_BOX_MARKS = ("[", "( )", "(x)", "(X)", *"☐□◻○☒☑■✓✔✅◉")
_YES_OR_NO = re.compile(r"\W*(?:(yes|y)|no|n|none|unknown|unsure|n/a)\s*(?:$|[.,;/|(-])", re.I)
_LAST_YES_OR_NO = re.compile(r"\b(?:(yes|y)|no|n|none|unknown|unsure)\W*$", re.I)
_ITEM_END = re.compile(r"\.\s|[;|]|\s{2,}\S|$")
# An answer stands after a mark or a gap, and nothing but another field follows it.
_ANSWER = (
    r"[ \t.:|-]{0,60}+(?:\r?\n(?=A))?(?:(?:A|Ans|Answer): ?)?"
    r"(?=[yntpfdaYNTPFDA])"
    r"(?:(?P<yes>Y|(?i:yes|true|present|positive))"
    r"|N|(?i:no|none|nil|false|denie[sd]|absent|neg|negative|never|n/a))"
    r"(?=[ ]*(?:$|[\r\n\u2028\t;|,(]|\.(?!\w)|- )|  | [A-Z][\w ]{1,30}[:?])"
)
# Apart, since a pattern with a plain start is found several times faster.
_ANSWERS = [re.compile(mark + _ANSWER) for mark in (r"[:?=|\t–—]", "- ", r"\.\.\.", "  ")]
_SIGN = re.compile(r"[-−–°Øø∅⊖0](?<![^\s,;:(].)(?:(?<![0∅⊖])|(?<=[0∅⊖]) ?)(?!ve\b)(?=[A-Za-z]{2})")
_PLUS = re.compile(r"(?<!\w)\+[A-Za-z]")
_LIST_LABEL = re.compile(
    r"(?i)\b(?:med\w*|plan|dx|diagnos\w+|impression|assessment|a/p|dhx)\s*:[^:]*$"
)
_NEARBY = 120


def box_edits(text: str) -> Iterator[Edit]:
    if not any(mark in text for mark in _BOX_MARKS):
        return
    start = 0
    for line in text.split("\n"):
        if boxes := list(_BOX.finditer(line)):
            before, after = line[: boxes[0].start()], line[boxes[-1].end() :]
            follow_items = any(map(str.isalnum, before)) and not any(map(str.isalnum, after))
            edits = _boxes_after(line, boxes) if follow_items else _boxes_before(line, boxes)
            yield from ((start + a, start + b, words) for a, b, words in edits)
        start += len(line) + 1


def _boxes_before(line: str, boxes: list[re.Match]) -> Iterator[Edit]:
    """As in `[x] melena [ ] syncope` and `Warfarin: [ ] yes [x] no`."""
    for box, end in zip(boxes, [*(b.start() for b in boxes[1:]), len(line)], strict=True):
        item = line[box.end() : end]
        if answer := _YES_OR_NO.match(item):
            yield box.start(), box.end() + answer.end(), _answer(box, answer)
        elif box[1]:
            # The first may belong to a heading, as in `Denies: [x] melena`.
            yield box.start(), box.end(), " " if box is boxes[0] else "; "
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


def answer_edits(text: str) -> Iterator[Edit]:
    for answer in chain.from_iterable(pattern.finditer(text) for pattern in _ANSWERS):
        mark = "?" if "?" in text[max(answer.start() - 1, 0) : answer.end()] else ":"
        yield answer.start(), answer.end(), f"{mark} {'yes' if answer['yes'] else 'no'};"


def sign_edits(text: str) -> Iterator[Edit]:
    """`-melena`, `°melena` and `0 melena` are denials, but a dash may also start a list's item."""
    for sign in _SIGN.finditer(text):
        start, end = sign.span()
        if sign[0] in "-–":
            around = text[max(start - _NEARBY, 0) : start], text[end : end + _NEARBY]
            before, after = around[0].rpartition("\n")[2], around[1].partition("\n")[0]
            is_bullet = not (before.strip() or _SIGN.search(after)) or _LIST_LABEL.search(before)
            if is_bullet and not _PLUS.search(" ".join(around)):
                continue
        yield start, end, ", ø "
