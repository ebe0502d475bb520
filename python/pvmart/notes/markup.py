"""Reads a note that was exported as HTML as the text that its writer saw."""

import re
from contextlib import suppress
from html import unescape
from html.parser import HTMLParser

from pvmart.notes.rewriting import Edit

_BLOCKS = {"p", "div", "br", "tr", "ul", "ol", "dl", "dt", "table", "hr", "section", "pre", "body"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_HIDDEN = {"style", "script", "title", "del", "s", "strike"}
_IS_HTML = re.compile(
    r"<(?:/[a-z][a-z0-9]*>|br\s*/?>|(?:p|div|li)>|input )|&(?:[a-z]{2,6}|#x?[0-9a-f]{2,5});", re.I
)


def markup_edits(text: str) -> list[Edit]:
    if not (("<" in text or "&" in text) and _IS_HTML.search(text)):
        return []
    reader = _Reader(text)
    # The parser gives up on a broken declaration, and the rest is then read as plain text.
    with suppress(AssertionError):
        reader.feed(text)
        reader.close()
    ends = [start for start, _ in reader.pieces[1:]] + [len(text)]
    return [
        (start, end, replacement)
        for (start, replacement), end in zip(reader.pieces, ends, strict=False)
        if replacement is not None
    ]


class _Reader(HTMLParser):
    """Lists where each piece of the source starts, and what replaces it: None for plain text."""

    def __init__(self, text: str) -> None:
        super().__init__(convert_charrefs=False)
        self.pieces: list[tuple[int, str | None]] = []
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self._is_hidden, self._at_line_start = False, True

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_hidden |= tag in _HIDDEN
        values = dict(attrs)
        if tag == "input" and values.get("type") in ("checkbox", "radio"):
            self._add("☒" if "checked" in values else "☐")
        elif tag == "li":
            self._add(self._new_line() + "• ")
        elif tag in ("td", "th", "dd"):
            self._add("" if self._at_line_start else "\t")
        else:
            self._add(self._new_line() if tag in _BLOCKS | _HEADINGS else "")

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden &= tag not in _HIDDEN
        self._add(self._new_line() if tag in (_BLOCKS | _HEADINGS) - {"dt"} else "")

    def handle_data(self, data: str) -> None:
        is_layout = data.isspace() and (self._at_line_start or "\n" in data)
        if self._is_hidden or is_layout:
            self._add("" if self._at_line_start else " ")
        else:
            self._add(None)

    def handle_entityref(self, name: str) -> None:
        character = unescape(f"&{name};")
        # `D&C` and `A&E` are no entities.
        self._add(character.replace("\xa0", " ") if len(character) == 1 else None)

    def handle_charref(self, name: str) -> None:
        self.handle_entityref(f"#{name[:8]}")

    def handle_comment(self, data: str) -> None:
        self._add("")

    def _new_line(self) -> str:
        # The separator marks a break that the writer meant, and that no margin made.
        return "" if self._at_line_start else "\u2028\n"

    def _add(self, replacement: str | None) -> None:
        line, column = self.getpos()
        self.pieces.append((self._line_starts[line - 1] + column, replacement))
        if replacement != "":
            self._at_line_start = bool(replacement and replacement.endswith(("\n", "• ")))
