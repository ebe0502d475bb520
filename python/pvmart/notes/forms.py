"""Puts the fields and answers of a form into words that the triggers know."""

import re
from collections.abc import Iterator
from itertools import chain

from pvmart.notes.rewriting import Edit

# An answer stands after a mark or a gap, and nothing but another field follows it.
_ANSWER = (
    r"[ \t.:|-]{0,60}+(?:\r?\n(?=A))?(?:(?:A|Ans|Answer)[:.] ?)?"
    r"(?=[yntpfdaYNTPFDA])"
    r"(?:(?P<yes>Y|(?i:yes|true|present|positive))"
    r"|N|(?i:no|none|nil|false|denie[sd]|absent|neg|negative|never|n/a))"
    r"(?=[ ]*(?:$|[\r\n\u2028\t;|,(]|\.(?!\w)|- )|  | [A-Z][\w ]{1,30}[:?])"
)
# Apart, since a pattern with a plain start is found several times faster.
_ANSWERS = [re.compile(mark + _ANSWER) for mark in (r"[:?=|\t–—]", "- ", r"\.\.\.", "  ")]
# An answer that has the line under its question or heading to itself.
_ANSWER_BELOW = re.compile(r"\n[ \t]*(?:No|None|Nil|Denie[sd])\.?[ \t]*(?=[\r\n]|$)")
# An answer in words, on the same line or the next, as in `Any bleeding? Not that I have seen`.
_DENIAL = re.compile(
    r"\?[ \t]*(?:\r?\n\s?)?(?:[a-z]{1,8} ?[:-] ?)?[\"“']?"
    r"(?:no(?! (?:idea|missed|more than))|nope|nah|none|nothing|never|neither|nil|denie[sd]"
    r"|not(?! (?:sure|much|stopp|today|since|this))|(?:i|he|she) (?:do|does|have|has|am|is)"
    r"(?:n['’]?t| not| never)(?! know| sure| remember))\b",
    re.I,
)
# As in `?melena`, where the mark asks about what follows it.
_QUERY = re.compile(r"\?(?<![\w?)]\?) ?(?=[A-Za-z])(?!no;|yes;)")
# As in `Melena / syncope: no / yes`.
_PARALLEL = re.compile(r": ?((?:yes|no|[yn])(?: ?/ ?(?:yes|no|[yn]))+)\b", re.I)
_ITEM = re.compile(r"\n[ \t]*(?:[-*•\[☐☒]|1[.)] )")
_LONGEST_LEAD_IN, _LONGEST_ROW = 30, 100
# A line that the list under it completes, or a short heading.
_LEAD_IN = re.compile(r"\b(?:for|if|with|denie[sd]|if you \w+|of the following)$", re.I)
_HEADING = re.compile(r"[A-Z][A-Za-z ,/'&]{1,38}[A-Za-z]")
# As in `Problem list (imported):`, where the remark would hide the heading.
_REMARK = re.compile(r" \(([^()\n]{1,40})\)(?=:[ \t]*\r?\n)")
# One of these, as in `Medications (discontinued):`, is the true heading.
_OVERRIDING = re.compile(
    r"\b(?:discontinued|stopped|ceased|not taking|denied|absent|negatives|family|historical)\b",
    re.I,
)
_LIST_OF_RISKS = re.compile(
    r"(?:risks?\b(?! factor)|(?:possible|potential) complications"
    r"|complications (?:discuss|explain))[\w ]*$",
    re.I,
)
_DOSE = re.compile(r"\d ?(?:mg|mcg|units)\b", re.I)
# Three or more bare items, as in `Denies fever; melena; syncope.`
_DENIED_ITEMS = re.compile(
    r"(?:[Dd]enies|[Nn]egative for):? "
    r"(?:[a-z]+(?: [a-z]+){0,2}; ?){2,}[a-z]+(?: [a-z]+){0,2}(?=[.\r\n])"
)
_BARRED_LINE = re.compile(r"\|(?:[^|\n]*+\|){5,}")
_JSON_KEY = re.compile(r'([,{]\s*")[\w ]+("\s*:(?:\s*(?:\[\]|null|""))?)')


def answer_edits(text: str) -> Iterator[Edit]:
    for answer in chain.from_iterable(pattern.finditer(text) for pattern in _ANSWERS):
        if answer[0][0] in "|\t" and _DOSE.search(_row_before(text, answer.start())):
            # In a table of medicines, this column is about something else, such as `PRN`.
            yield *answer.span(), ";"
            continue
        mark = "?" if "?" in text[max(answer.start() - 1, 0) : answer.end()] else ":"
        yield answer.start(), answer.end(), f"{mark} {'yes' if answer['yes'] else 'no'};"
    for answer in _ANSWER_BELOW.finditer(text):
        start = answer.start() - text.endswith("\r", 0, answer.start())
        before = text[max(start - 1, 0) : start]
        if before.isalpha() or before in ("?", ":"):
            yield start, answer.end(), ": no;" if before.isalpha() else " no;"


def _row_before(text: str, end: int) -> str:
    return text[max(end - _LONGEST_ROW, 0) : end].rpartition("\n")[2]


def question_edits(text: str) -> Iterator[Edit]:
    if "?" not in text:
        return
    for query in _QUERY.finditer(text):
        yield *query.span(), ", query "
    for denial in _DENIAL.finditer(text):
        if not text.startswith("? no;", denial.start()):
            yield denial.start(), denial.start() + 1, "? no;"


def parallel_edits(text: str) -> Iterator[Edit]:
    """Puts each of a row of answers beside its own question."""
    for row in _PARALLEL.finditer(text) if "/" in text else ():
        answers = [f": {'yes' if a.strip()[0] in 'yY' else 'no'};" for a in row[1].split("/")]
        line = text.rfind("\n", 0, row.start()) + 1
        slashes = [line + slash.start() for slash in re.finditer("/", text[line : row.start()])]
        if len(slashes) == len(answers) - 1:
            yield from ((at, at + 1, answer) for at, answer in zip(slashes, answers, strict=False))
            yield *row.span(), answers[-1]


def lead_in_edits(text: str) -> Iterator[Edit]:
    """Ends a heading or a lead-in, such as `Come back for`, with the colon that opens its list."""
    for remark in _REMARK.finditer(text):
        heading = _OVERRIDING.search(remark[1])
        yield *remark.span(), f"; {heading[0]}" if heading else ""
    for item in _ITEM.finditer(text):
        start = text.rfind("\n", 0, item.start()) + 1
        line = text[start : item.start()].rstrip()
        end = start + len(line)
        if _LIST_OF_RISKS.match(line):
            yield end, end, ", risks include:"
        elif _HEADING.fullmatch(line) or _LEAD_IN.search(line[-_LONGEST_LEAD_IN:]):
            yield end, end, ":"


def denied_list_edits(text: str) -> Iterator[Edit]:
    """Makes commas of the semicolons of a denied list. Elsewhere a semicolon ends a denial."""
    may_have_list = text.count(";") > 1 and ("enies" in text or "egative for" in text)
    for items in _DENIED_ITEMS.finditer(text) if may_have_list else ():
        yield from ((at, at + 1, ",") for at in range(*items.span()) if text[at] == ";")


def bar_edits(text: str) -> Iterator[Edit]:
    """Ends a statement at each bar of a line that has many. A table's row has only a few."""
    for line in _BARRED_LINE.finditer(text) if "|" in text else ():
        yield from ((at, at + 1, ";") for at in range(*line.span()) if text[at] == "|")


def json_edits(text: str) -> Iterator[Edit]:
    """Makes a labelled line of each field of a note that was exported as JSON."""
    if text.lstrip().startswith("{"):
        for key in _JSON_KEY.finditer(text):
            yield *key.span(1), ";\n\n"
            yield *key.span(2), ": " if key[2].endswith(":") else ": none"
        for value in re.finditer(r"\b(?:true|false)\b|\\n", text):
            yield *value.span(), {"true": "yes;", "false": "no;"}.get(value[0], "\n")
