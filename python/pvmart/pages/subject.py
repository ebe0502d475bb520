"""The page of a drug, an event, a pair or a study: its heading, its filters and its tabs."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pvmart.errors import InputError
from pvmart.pages import words
from pvmart.pages.answers import literal
from pvmart.pages.key_features import key_features
from pvmart.pages.listing import line_listing
from pvmart.pages.pair_cases import pair_characteristics, pair_profile
from pvmart.pages.pair_checks import pair_other_drugs, pair_sensitivity, pair_subgroups
from pvmart.pages.pair_summary import pair_summary
from pvmart.pages.parts import Link, Links, Page, Section
from pvmart.pages.records import pair_in_records, subject_in_records
from pvmart.pages.signals import subject_signals
from pvmart.pages.source import Source
from pvmart.pages.study import study_results, study_subsets, study_title, subset_name
from pvmart.pages.view import View
from pvmart.rows import Row, grouped

Tab = tuple[str, Callable[[Source, View], list[Section]]]
_OF_SINGLE_REPORTS: dict[str, Tab] = {
    "features": ("Key features", key_features),
    "listing": ("Line listing", line_listing),
}
_OF_ONE_NAME: dict[str, Tab] = {
    "": ("Signals", subject_signals),
    **_OF_SINGLE_REPORTS,
    "records": ("Health records", subject_in_records),
}
_TABS: dict[str, dict[str, Tab]] = {
    "drug": _OF_ONE_NAME,
    "event": _OF_ONE_NAME,
    "pair": {
        "": ("Summary", pair_summary),
        "cases": ("The cases", pair_profile),
        "subgroups": ("Subgroups", pair_subgroups),
        "sensitivity": ("Sensitivity", pair_sensitivity),
        "drugs": ("Other drugs", pair_other_drugs),
        "non-cases": ("Non-cases", pair_characteristics),
        **_OF_SINGLE_REPORTS,
        "records": ("Health records", pair_in_records),
    },
    "study": {
        "": ("The study", study_results),
        **_OF_SINGLE_REPORTS,
        "features": ("Narrow it", key_features),
    },
}
SUBJECTS = tuple(_TABS)
_FILTERED = ("sex", "age_group", "reporter", "serious", "fatal", "country")
_GROUPS = "A shipped group's members are model-labelled, and no clinician has reviewed them."


class UnknownName(InputError):
    def __init__(self, kind: str, name: str) -> None:
        super().__init__(f"The data has no {kind} called “{name}”.")
        self.name = name


class SeveralMeanings(InputError):
    def __init__(self, view: View, side: str, meanings: list[Row]) -> None:
        super().__init__(
            f"In {view.dataset}, “{getattr(view, side)}” is {len(meanings)} {side}s, which are "
            "scored apart. Choose one, or a group that holds them."
        )
        self.view, self.side, self.names = view, side, [row["name"] for row in meanings]

    def page(self, source: Source) -> Page:
        groups = source.ask(f"""
            select distinct group_name from drug_groups
            where list_contains({literal(self.names)}, drug) order by all
        """)
        offers = {"Each by itself": self.names, "Groups": [row["group_name"] for row in groups]}
        parts = [
            Links(title=title, links=[Link(n, self.view.but(**{self.side: n})) for n in names])
            for title, names in offers.items()
            if names
        ]
        return Page("Which do you mean?", [Section("", str(self), parts)])


def subject_page(source: Source, view: View) -> tuple[View, Page]:
    """Also gives the view with its names and dataset as the warehouse has them."""
    view, page, has_records = (_study if view.page == "study" else _named)(source, view)
    if view.tab != "records":
        page.notes += source.dataset_warnings.get(view.dataset, [])
    tabs = {
        key: tab
        for key, tab in _TABS[view.page].items()
        if (has_records if key == "records" else view.dataset or key == "")
    }
    if not source.is_private:
        shared = [
            key
            for key in tabs
            if key not in _OF_SINGLE_REPORTS and (key != "records" or view.page == "pair")
        ]
        page.sections = [section for key in shared for section in tabs[key][1](source, view)]
        return view, page

    if view.page != "pair" and not view.dataset:
        del tabs[""]
    if view.page == "study" and view.restrictions and not view.tab:
        view = replace(view, tab="features")
    view = view if view.tab in tabs else replace(view, tab=next(iter(tabs)))
    # Only key features can set a pair's cases against the same drug's other reports.
    is_own = view.versus_drug.lower() in view.drug and not (view.product or view.route)
    elsewhere = view.but(versus_drug="") if is_own else view
    page.tabs = [
        Link(name, (view if key == "features" else elsewhere).but(tab=key))
        for key, (name, _) in tabs.items()
    ]
    if view.page == "study":
        page.tabs[0] = Link("The study", View("study", study=view.study, subset=view.subset))
    is_filtered = view.dataset and view.tab != "records" and (view.page, view.tab) != ("study", "")
    page.choices = _choices(source, view) if is_filtered else None
    try:
        page.sections = tabs[view.tab][1](source, view)
    except InputError as fault:
        # The filters stay on the page, so that the reader can mend them.
        page.fault = words.about_filters(str(fault))
    return view, page


def _study(source: Source, view: View) -> tuple[View, Page, bool]:
    [comparison, *_] = study_subsets(source, view)[view.subset or "all"]
    title = study_title(view.study) + (f" · {subset_name(view.subset)}" if view.subset else "")
    view = replace(view, dataset=comparison["dataset"], drug="", event="")
    return (
        view,
        Page(title, [], kind="A vigiPoint study: what sets a group of reports apart"),
        False,
    )


def _named(source: Source, view: View) -> tuple[View, Page, bool]:
    sides = ("drug", "event") if view.page == "pair" else (view.page,)
    answers = {side: source.look_up(side, getattr(view, side)) for side in sides}
    found = {
        side: {row["dataset"]: row for row in reversed(answer.rows)}
        for side, answer in answers.items()
    }
    for side in sides:
        # A drug that only the notes have is known to `pair_evidence` alone.
        if not found[side] and not source.is_watched(side, getattr(view, side)):
            raise UnknownName(side, getattr(view, side))
    # The dataset that has most of the rarer side comes first.
    shared = sorted(
        (name for name in found[sides[0]] if all(name in each for each in found.values())),
        key=lambda name: (-min(each[name]["n_rows"] or 0 for each in found.values()), name),
    )
    datasets = [
        name
        for name in shared
        if not name.startswith(words.RECORDS) and source.has_page(view.but(dataset=name))
    ]
    dataset = view.dataset if view.dataset in datasets else next(iter(datasets), "")
    for side, answer in answers.items():
        if len(own := [row for row in answer.rows if row["dataset"] == dataset]) > 1:
            raise SeveralMeanings(replace(view, dataset=dataset), side, own)
    meant: dict[str, Row] = {
        side: found[side].get(dataset) or answers[side].first for side in sides
    }
    typed = view
    names: dict[str, Any] = {"drug": "", "event": "", "study": ""} | {
        side: row.get("name", getattr(view, side)) for side, row in meant.items()
    }
    view = replace(view, dataset=dataset, **names)
    if not view.drug:
        view = replace(view, versus_drug="")

    is_branded = view.product and view.drug and view.product not in view.drug
    drug = f"{view.product} ({view.drug})" if is_branded else view.drug
    page = Page(" and ".join(filter(None, [drug, view.event])), [], kind=_kind(view, meant))
    page.members = {
        row["name"]: row["members"]
        for row in meant.values()
        if row.get("members") and row["level"] not in ("reported", "product")
    }
    page.notes = [_GROUPS] if any(row.get("level") == "group" for row in meant.values()) else []
    if typed.drug.lower() != view.drug and view.drug and not view.product:
        page.notes.append(f"“{typed.drug}” is read as {view.drug}, under any of its names.")
    if view.page == "pair":
        page.about = [
            Link(f"All events of {view.drug}", view.but(page="drug", event="", tab="")),
            Link(
                f"All drugs for {view.event}",
                view.but(page="event", drug="", tab="", product="", route="", versus_drug=""),
            ),
        ]
    page.datasets = [Link(name, view.but(dataset=name)) for name in datasets]
    return view, page, any(name.startswith(words.RECORDS) for name in shared)


def _kind(view: View, meant: dict[str, Row]) -> str:
    if view.page == "pair":
        return "A drug and an event"
    level = meant[view.page].get("level", "reported")
    kinds = {"reported": view.page, "group": f"group of {view.page}s", "product": "product"}
    return words.sentence(kinds.get(level) or f"{view.page}s: {level}")


def _choices(source: Source, view: View) -> dict[str, Any]:
    values = source.ask(f"""
        select covariate, value from feature_values()
        where dataset = {literal(view.dataset)} and covariate in {_FILTERED}
        qualify row_number() over (partition by covariate order by n_reports desc) <= 250
        order by value like '%years', try_cast(regexp_extract(value, '^[0-9]+') as int), value
    """)
    spellings = source.ask(f"""
        select distinct product, route from drug_name_map
        where dataset = {literal(view.dataset)} and ingredient = {literal(view.drug)} order by all
    """)
    by_covariate = grouped(values, "covariate")
    return {
        "features": {
            name: {
                f"{name}={row['value']}": words.value(name, row["value"])
                for row in by_covariate[name]
            }
            for name in _FILTERED
            if name in by_covariate
        },
        **{
            name: sorted({row[name] for row in spellings if row[name]})[:200]
            for name in ("product", "route")
        },
    }
