"""What a page is made of. Each kind of part has a template of its name."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import pyarrow.compute as pc

from pvmart.pages import words
from pvmart.pages.answers import Answer
from pvmart.pages.view import View
from pvmart.rows import Row

_WRITERS: dict[str, Callable[[Row, str], str]] = {
    "count": words.count_in,
    "interval": lambda row, key: words.number(row[key]),
    "coded": lambda row, key: words.value(key, row[key]),
    "number": lambda row, key: words.number(row[key]),
    "percent": lambda row, key: words.percent(row[key]),
    "age": lambda row, key: words.age(row[key]),
}


@dataclass(frozen=True)
class Link:
    text: str
    view: View | None = None


@dataclass(frozen=True)
class Column:
    heading: str
    key: str
    # A key of `_WRITERS`, or one that only the template knows, such as `verdict`.
    kind: str = "text"
    link: Callable[[Row], View | None] | None = None
    write: Callable[[Row], Any] | None = None
    # The column that says whether to mark the cell as a signal.
    flag: str = ""

    @property
    def is_number(self) -> bool:
        return self.kind in ("count", "interval", "number", "percent", "age")

    def text(self, row: Row) -> Any:
        if self.write:
            return self.write(row)
        writer = _WRITERS.get(self.kind)
        return writer(row, self.key) if writer else words.text(row[self.key])


@dataclass(kw_only=True)
class Part:
    template: ClassVar[str]
    title: str = ""
    caption: str = ""
    # Those whose SQL the reader can see. The first is the one to download.
    answers: Sequence[Answer] = ()
    measures: Sequence[str] = ()
    is_wide: bool = True

    @property
    def name(self) -> str:
        return re.sub(r"\W+", "-", self.title.lower()).strip("-")

    def in_order(self, view: View, start: int = 0, length: int | None = None) -> Answer:
        """Its rows, sorted as the view asks."""
        answer, sort = self.answers[0], self.sort(view)
        if not sort:
            return replace(answer, fetch=lambda: answer.table.slice(start, length))
        direction = "descending" if sort.startswith("-") else "ascending"
        order = pc.sort_indices(answer.table, [(sort.removeprefix("-"), direction)])
        return replace(answer, fetch=lambda: answer.table.take(order.slice(start, length)))

    @property
    def sortable(self) -> list[str]:
        return self.answers[0].table.column_names

    def sort(self, view: View) -> str:
        is_known = view.sort.removeprefix("-") in self.sortable
        return view.sort if view.table == self.name and is_known else ""


@dataclass(kw_only=True)
class Table(Part):
    template = "table"
    columns: Sequence[Column]
    length: int = 25

    def __post_init__(self) -> None:
        marks = ["withheld"] if self.answers[0].is_of_patients else []
        self.measures = [*(column.key for column in self.columns), *self.measures, *marks]

    def __len__(self) -> int:
        return len(self.answers[0])

    def start(self, view: View) -> int:
        is_given = view.table == self.name and re.fullmatch("[0-9]{1,12}", view.start)
        return min(int(view.start), max(len(self) - 1, 0)) if is_given else 0

    def rows(self, view: View) -> list[Row]:
        return self.in_order(view, self.start(view), self.length).rows


@dataclass(frozen=True)
class Fact:
    name: str
    value: str
    detail: str = ""
    is_signal: bool = False
    view: View | None = None


@dataclass(kw_only=True)
class Facts(Part):
    template = "facts"
    facts: Sequence[Fact]


@dataclass(kw_only=True)
class Definitions(Part):
    template = "definitions"
    entries: Sequence[tuple[str, str]]


@dataclass(kw_only=True)
class Links(Part):
    template = "links"
    links: Sequence[Link]
    current: str = ""


@dataclass(kw_only=True)
class Custom(Part):
    """A part that only one page has."""

    kind: str
    content: dict[str, Any]

    @property
    def template(self) -> str:  # type: ignore[override]
        return self.kind


@dataclass
class Section:
    title: str
    # What was found, in a sentence.
    lead: str = ""
    parts: Sequence[Part] = ()
    cautions: Sequence[str] = ()


@dataclass
class Page:
    title: str
    sections: Sequence[Section]
    kind: str = ""
    about: Sequence[Link] = ()
    notes: list[str] = field(default_factory=list)
    members: dict[str, Sequence[str]] = field(default_factory=dict)
    datasets: Sequence[Link] = ()
    tabs: list[Link] = field(default_factory=list)
    # What the reader may restrict, if anything.
    choices: dict[str, Any] | None = None
    fault: str = ""

    @property
    def parts(self) -> Iterator[Part]:
        return (part for section in self.sections for part in section.parts)


def ratio_fact(name: str, row: Row, key: str, is_signal: bool | None = False) -> Fact:
    return Fact(name, words.number(row[key]), words.limits(row, key), bool(is_signal))
