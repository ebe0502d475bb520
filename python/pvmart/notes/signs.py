"""Puts signs of absence, as in `-melena`, into words that the triggers know."""

import re
from collections.abc import Iterator

from pvmart.notes.rewriting import Edit

_SIGN = re.compile(r"[-−–°Øø∅⊖0](?<![^\s,;:(].)(?:(?<![0∅⊖])|(?<=[0∅⊖]) ?)(?!ve\b)(?=[A-Za-z]{2})")
# With a space after it, a dash is a sign only among other signs: `+ cough, - melena`.
_SPACED_SIGN = re.compile(r"[-−–] (?<=[,;:/] . )(?=[A-Za-z]{2})")
# As in `fever +, melena -.`
_SIGN_AFTER = re.compile(r" (?:[-–](?=[,.;])|[−∅⊖✗✘](?=[,.;\r\n]))")
# A sign at the end of each line: `Melena -`, where another has `Nausea +`.
_LAST_DASH, _LAST_PLUS = re.compile(r" [-−–](?=[ \t]*\r?\n)"), re.compile(r" \+[ \t]*\r?\n")
# As in `nausea+ melena-`. A word that is cut short, as in `pre- and post-op`, is no sign.
_JOINED_SIGN = re.compile(r"[-−](?<=[a-z]{4}.)(?=[ ,.;])(?! (?:and|or|to) )")
_JOINED_PLUS = re.compile(r"\+(?<=[A-Za-z]\+)[ ,.;]")
# A sentence in which each sign comes after its word: `Fever (+) melena (-) rash (-).`
_BRACKETED_AFTER = re.compile(r"\([-+−]\)[^.\n]{1,200}\([-+−]\)(?=[ \t]*(?:[.;\r\n]|$))")
_BRACKETED = re.compile(r" ?\(([-+−])\)")
_PLUS = re.compile(r"(?<!\w)\+ ?[A-Za-z]")
_LIST_LABEL = re.compile(
    r"(?i)\b(?:med\w*|plan|dx|diagnos\w+|impression|assessment|a/p|dhx)\s*:[^:]*$"
)
_NEARBY = 120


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
    for sign in _SPACED_SIGN.finditer(text):
        start, end = sign.span()
        if text[start - 2] == "," or _PLUS.search(text, max(start - _NEARBY, 0), end + _NEARBY):
            yield start, end, ", ø "
    if any(mark in text for mark in "+✓✔⊕∅"):
        yield from ((*sign.span(), ": no;") for sign in _SIGN_AFTER.finditer(text))
    if _LAST_PLUS.search(text):
        yield from ((*sign.span(), ": no;") for sign in _LAST_DASH.finditer(text))
    if _JOINED_PLUS.search(text):
        for sign in _JOINED_SIGN.finditer(text):
            if _JOINED_PLUS.search(text, max(sign.start() - 40, 0), sign.end() + 40):
                yield *sign.span(), ": no;"
    for run in _BRACKETED_AFTER.finditer(text):
        for sign in _BRACKETED.finditer(text, *run.span()):
            yield *sign.span(), ";" if sign[1] == "+" else ": no;"
