"""Checks the form of a studies file, and flattens each study into rows, called clauses."""

import math
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from pvmart.errors import InputError
from pvmart.vigipoint.names import as_column_name, nearest, plain

FORMAT_VERSION = "1"
MAX_STUDIES = 100
MAX_SUBSETS = 500
MAX_NEST_DEPTH = 3
MAX_CLAUSES = 200_000
# The covariate of a subset that is a bare list of ids.
ANY_ID = "report or case id"

Clause = dict[str, Any]
_ALIASES = {"report_ids": "report_id", "case_ids": "case_id"}
_STUDY_KEYS = ("dataset", "subset", "exclude", "comparators", "nest", "bins", "covariates")


def study_clauses(label: str, document: Any) -> list[Clause]:
    """`document` is the YAML of the file called `label`, with every scalar as text."""
    if _is_blank(document):
        return []
    if not isinstance(document, dict):
        raise InputError(f"{label} must give each study's name, with its definition under it.")
    studies = dict(document)
    if isinstance(studies.get("version"), str) and studies.pop("version") != FORMAT_VERSION:
        raise InputError(f"{label} is not of version {FORMAT_VERSION}, which this pvmart reads.")
    if len(studies) > MAX_STUDIES:
        raise InputError(f"{label} has {len(studies)} studies, over the limit of {MAX_STUDIES}.")
    if {"dataset", "subset"} <= set(studies) and isinstance(studies["dataset"], str):
        raise InputError(f"{label} must start with the study's name, with the rest indented.")

    clauses: list[Clause] = []
    n_subsets = 0
    for name, body in _Study(label).named(studies, "the file").items():
        study = _Study(f"{label}, study {name}", n_subsets + 1)
        for clause in study.clauses(body):
            clauses.append({"study": name, "dataset": study.dataset, **clause})
            if len(clauses) > MAX_CLAUSES:
                raise InputError(f"{label} has more values than the limit of {MAX_CLAUSES:,}.")
        n_subsets = study.n_subsets
    return clauses


class _Study:
    def __init__(self, place: str, n_subsets: int = 0) -> None:
        self.place = place
        # The count runs on from the studies before this one.
        self.n_subsets = n_subsets
        self.dataset: str | None = None

    def clauses(self, body: Any) -> Iterator[Clause]:
        study = self.settings(body, "the study", _STUDY_KEYS)
        if "dataset" in study:
            self.dataset = self.text(study["dataset"], "dataset")
        if "subset" not in study:
            raise self.fault("the subset is missing or empty.")
        for clause in self.selection(study["subset"], study.get("exclude"), "subset"):
            yield {"part": "subset", **clause}
        comparators = study.get("comparators", {"rest": ""})
        for name, definition in self.named(comparators, "comparators").items():
            yield from self.comparator(name, definition)
        yield from self.nests(study.get("nest"), parent="all", n_parents=1, above=())
        for covariate, edges in self.by_covariate(study.get("bins", {}), "bins").items():
            yield from self.bins(covariate, edges)
        for name in _as_list(study.get("covariates")):
            yield {"part": "scope", "covariate": as_column_name(self.text(name, "covariates"))}

    def comparator(self, name: str, definition: Any) -> Iterator[Clause]:
        exclusions = None
        if isinstance(definition, dict):
            definition = dict(definition)
            exclusions = definition.pop("exclude", None)
        # A comparator with no criteria is all other reports, and this row is all there is of it.
        yield {"part": "comparator", "name": name}
        for clause in self.selection(definition, exclusions, f"comparator {name}"):
            yield {"part": "comparator", "name": name, **clause}

    def selection(self, wanted: Any, unwanted: Any, what: str) -> Iterator[Clause]:
        for rules, is_exclusion in ((wanted, False), (unwanted, True)):
            where = f"exclude of {what}" if is_exclusion else what
            if isinstance(rules, list) and rules and all(isinstance(each, str) for each in rules):
                rules = {ANY_ID: rules}
            for number, rule in enumerate(_as_list(rules)):
                if rule == {}:
                    raise self.fault(f"{where} has an empty entry.")
                for covariate, values in self.by_covariate(rule, where).items():
                    shared = {"is_exclusion": is_exclusion, "rule": number, "covariate": covariate}
                    if _is_blank(values):
                        raise self.fault(f"{covariate} in {where} has no values.")
                    for value in _as_list(values):
                        yield shared | self.value(value, f"{covariate} in {where}")

    def value(self, value: Any, what: str) -> Clause:
        if not isinstance(value, dict):
            return {"value": self.text(value, f"each value of {what}")}
        limits = self.settings(value, f"the range of {what}", ("from", "below"))
        start, end = (
            self.number(limits[k], what) if k in limits else None for k in ("from", "below")
        )
        if not limits or (start is not None and end is not None and start >= end):
            raise self.fault(f"the range of {what} is empty.")
        return _range(start, end)

    def nests(self, nests: Any, parent: str, n_parents: int, above: tuple) -> Iterator[Clause]:
        taken = set(above)
        for each in _as_list(nests):
            if len(above) == MAX_NEST_DEPTH:
                raise self.fault(f"nest is deeper than the limit of {MAX_NEST_DEPTH} levels.")
            nest = self.settings(each, "nest", ("by", "top", "values", "nest"))
            if "by" not in nest or ("top" in nest) == ("values" in nest):
                raise self.fault("nest needs `by`, and either `top` or `values`.")
            covariate = as_column_name(self.text(nest["by"], "by"))
            if covariate in taken:
                raise self.fault(f"nest names {covariate} twice.")
            taken.add(covariate)
            name = f"{parent}/{covariate}"
            shared = {"part": "nest", "name": name, "parent": parent, "covariate": covariate}
            values = _as_list(nest.get("values"))
            width = len(values) or self.count(nest["top"])
            self.n_subsets += n_parents * width
            if self.n_subsets > MAX_SUBSETS:
                raise self.fault(f"the file has more subsets than the limit of {MAX_SUBSETS}.")
            if not values:
                yield shared | {"top": width}
            for value in values:
                yield shared | self.value(value, f"nest by {covariate}")
            yield from self.nests(nest.get("nest"), name, n_parents * width, (*above, covariate))

    def bins(self, covariate: str, edges: Any) -> Iterator[Clause]:
        numbers = [self.number(edge, f"bins of {covariate}") for edge in _as_list(edges)]
        if not numbers or numbers != sorted(set(numbers)):
            raise self.fault(f"bins of {covariate} must be a list of rising numbers.")
        for start, end in pairwise([None, *numbers, None]):
            yield {"part": "bins", "covariate": covariate, **_range(start, end)}

    def settings(self, node: Any, what: str, keys: Collection[str]) -> dict[str, Any]:
        """A mapping with known keys, less the ones left blank."""
        settings = {plain(key): value for key, value in self.named(node, what).items()}
        for key in settings:
            if key not in keys:
                raise self.fault(f"{what} has the unknown key {key}. {nearest(key, keys)}")
        return {key: value for key, value in settings.items() if not _is_blank(value)}

    def by_covariate(self, node: Any, what: str) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for key, value in self.named(node, what).items():
            covariate = key if key == ANY_ID else as_column_name(key)
            covariate = _ALIASES.get(covariate, covariate)
            if not covariate or covariate in entries:
                raise self.fault(f"{what} has a repeated or unusable covariate, {key}.")
            entries[covariate] = value
        return entries

    def named(self, node: Any, what: str) -> dict[str, Any]:
        if not isinstance(node, dict):
            raise self.fault(f"{what} must be made of `name: value` entries.")
        entries = {self.text(key, f"each name in {what}"): value for key, value in node.items()}
        if len({plain(key) for key in entries}) < len(node):
            raise self.fault(f"{what} has two names that differ only in case or spacing.")
        return entries

    def text(self, node: Any, what: str) -> str:
        if not isinstance(node, str) or not node.strip():
            raise self.fault(f"{what} must be a single piece of text.")
        return " ".join(node.split())

    def number(self, node: Any, what: str) -> float:
        text = self.text(node, what)
        try:
            if math.isfinite(number := float(text)):
                return number
        except ValueError:
            pass
        raise self.fault(f"{what} has {text}, which is not a number.")

    def count(self, node: Any) -> int:
        number = self.number(node, "top")
        if number < 1 or not number.is_integer():
            raise self.fault("top must be a whole number, 1 or more.")
        return int(number)

    def fault(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")


def _range(start: float | None, end: float | None) -> Clause:
    low, high = (n if n is None else np.format_float_positional(n, trim="-") for n in (start, end))
    label = (
        f"{low} to below {high}" if low and high else f"{low} and over" if low else f"below {high}"
    )
    return {"value": label, "range_from": low, "range_below": high}


def _is_blank(node: Any) -> bool:
    return not node or node in ("~", "null")


def _as_list(node: Any) -> list:
    return [] if _is_blank(node) else node if isinstance(node, list) else [node]
