"""What a page shows. A view is the same thing as its address, so a link is a view too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any
from urllib.parse import urlencode

# The macros' restrictions, under the macros' own names.
RESTRICTIONS = (
    *("received_from", "received_to", "features", "without_features"),
    *("indication", "roles", "product", "route"),
)
_LISTS = ("features", "without_features", "roles")


@dataclass(frozen=True)
class View:
    page: str = "overview"
    drug: str = ""
    event: str = ""
    study: str = ""
    subset: str = ""
    dataset: str = ""
    # A report, a note, or the text to search for.
    item: str = ""
    tab: str = ""
    versus_drug: str = ""
    received_from: str = ""
    received_to: str = ""
    features: tuple[str, ...] = ()
    without_features: tuple[str, ...] = ()
    indication: str = ""
    roles: tuple[str, ...] = ()
    product: str = ""
    route: str = ""
    # One of the page's tables, its column to sort by (falling after a minus), and its first row.
    table: str = ""
    sort: str = ""
    start: str = ""

    @classmethod
    def from_address(cls, page: str, query: Mapping[str, Sequence[str]]) -> "View":
        given: dict[str, Any] = {}
        for name in _NAMES:
            typed = (value.replace("\0", "").strip() for value in query.get(name, ()))
            if values := tuple(dict.fromkeys(filter(None, typed))):
                given[name] = values if name in _LISTS else values[-1]
        return cls(page, **given)

    @property
    def parameters(self) -> dict[str, Any]:
        return {name: value for name in _NAMES if (value := getattr(self, name))}

    @property
    def address(self) -> str:
        query = urlencode(self.parameters, doseq=True)
        return f"/{'' if self.page == 'overview' else self.page}{'?' if query else ''}{query}"

    @property
    def restrictions(self) -> dict[str, Any]:
        return {name: value for name in RESTRICTIONS if (value := getattr(self, name))}

    def but(self, **changes: Any) -> "View":
        """Another view, with its tables back in their own order unless `changes` says."""
        return replace(self, **{"table": "", "sort": "", "start": ""} | changes)

    def with_feature(self, feature: str, tab: str) -> "View":
        """Narrowed to one value. Another value of its covariate would be an alternative to it."""
        covariate = feature.partition("=")[0]
        others = (each for each in self.features if each.partition("=")[0] != covariate)
        return self.but(features=(*others, feature), tab=tab)


_NAMES = [field.name for field in fields(View) if field.name != "page"]
