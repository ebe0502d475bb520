"""Resolves the names in studies to features, giving the rows from which SQL builds each subset."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

import pyarrow as pa

from pvmart.errors import InputError
from pvmart.rows import grouped
from pvmart.vigipoint.names import nearest
from pvmart.vigipoint.studies import Clause
from pvmart.vigipoint.vocabulary import MEDICATION_ERROR, STANDARD_COVARIATES, Feature, Vocabulary

DEFAULT_NESTED_COUNTRIES = 5
_TEXTS = (
    "study",
    "dataset",
    "part",
    "name",
    "parent",
    "covariate",
    "value",
    "label",
    "feature_covariate",
)
_NUMBERS = (
    *("selection", "rule", "n_criteria", "criterion", "alternative", "n_needed"),
    *("n_reports", "top"),
)
CLAUSE_SCHEMA = pa.schema(
    [(name, pa.string()) for name in _TEXTS]
    + [(name, pa.int32()) for name in _NUMBERS]
    + [(name, pa.int64()) for name in ("feature_key", "report_key")]
    + [(name, pa.bool_()) for name in ("is_exclusion", "is_defining", "is_default")]
)


def resolve_studies(
    studies: pa.Table,
    features: pa.Table,
    names: pa.Table,
    adjust_for: Sequence[str] | str | None = None,
) -> pa.Table:
    """Resolve the landed studies or, if there are none, the paper's study on each dataset."""
    _check_adjusters(adjust_for, features)
    datasets = sorted(features["dataset"].unique().to_pylist())
    vocabularies = {name.lower(): Vocabulary(name, features, names) for name in datasets}
    by_study = grouped(studies.to_pylist(), "study")
    if not by_study:
        for vocabulary in vocabularies.values():
            by_study |= _default_study(vocabulary)

    rows: list[Clause] = []
    numbers = count(1)
    for study, clauses in sorted(by_study.items()):
        try:
            vocabulary = _choose_dataset(clauses[0]["dataset"], vocabularies)
            shared = {"study": study, "dataset": vocabulary.dataset}
            rows += (row | shared for row in _Resolver(vocabulary, clauses, numbers).rows())
        except InputError as fault:
            raise InputError(f"studies.yml, study {study}: {fault}") from None
    return pa.Table.from_pylist(rows, CLAUSE_SCHEMA)


class _Resolver:
    def __init__(self, vocabulary: Vocabulary, clauses: list[Clause], numbers: count) -> None:
        self.vocabulary, self.numbers = vocabulary, numbers
        self.parts = grouped(clauses, "part")
        self.bins: dict[str, list[Feature]] = defaultdict(list)
        for clause in self.parts["bins"]:
            self.bins[clause["covariate"]] += self.features(clause)

    def rows(self) -> Iterator[Clause]:
        subset = list(self.selection(self.parts["subset"]))
        comparators = [
            list(self.selection(clauses))
            for _, clauses in sorted(grouped(self.parts["comparator"], "name").items())
        ]
        # What the subset and all comparators share is their background, and defines neither.
        defining = _asked(subset) ^ set.intersection(*map(_asked, comparators))
        for rows in (subset, *comparators):
            for row in rows:
                yield row | {
                    "is_defining": (row.get("feature_key"), row["is_exclusion"]) in defining
                }
        for clauses in grouped(self.parts["nest"], "name").values():
            yield from self.nest(clauses)
        yield from self.scope()

    def selection(self, clauses: list[Clause]) -> Iterator[Clause]:
        """A selection is any of its rules, a rule all of its criteria, a criterion any value."""
        selection = next(self.numbers)
        for (_, rule), in_rule in grouped(clauses, "is_exclusion", "rule").items():
            if rule is None:
                yield in_rule[0] | {"selection": selection}
                continue
            criteria = grouped(in_rule, "covariate").values()
            for alternatives in criteria:
                shared = {"selection": selection, "n_criteria": len(criteria)}
                shared["criterion"] = next(self.numbers)
                for clause in alternatives:
                    shared["alternative"] = next(self.numbers)
                    yield from (clause | shared | match for match in self.matches(clause))

    def matches(self, clause: Clause) -> list[Clause]:
        if self.vocabulary.is_id(clause["covariate"]):
            reports = self.vocabulary.reports(clause["covariate"], clause["value"])
            found = [{"report_key": key, "n_needed": 1, "n_reports": 1} for key in reports]
        else:
            features = self.features(clause)
            found = [_reference(feature) | {"n_needed": len(features)} for feature in features]
        return found or [{"n_reports": 0}]

    def features(self, clause: Clause) -> list[Feature]:
        is_range = clause.get("range_from") is not None or clause.get("range_below") is not None
        find = self.vocabulary.ranges if is_range else self.vocabulary.features
        return find(clause.get("listed_under") or clause["covariate"], clause["value"])

    def nest(self, clauses: list[Clause]) -> Iterator[Clause]:
        covariate = clauses[0]["covariate"]
        self.vocabulary.require(covariate)
        if clauses[0]["top"]:
            candidates = self.bins.get(covariate, [])
            if not candidates:
                yield clauses[0] | {"feature_covariate": covariate}
        else:
            candidates = [self.nested_feature(clause) for clause in clauses]
        for feature in {each["feature_key"]: each for each in candidates}.values():
            names = {"label": feature["label"], "feature_covariate": feature["label"].split("=")[0]}
            yield clauses[0] | _reference(feature) | names

    def nested_feature(self, clause: Clause) -> Feature:
        features, value = self.features(clause), clause["value"]
        if len(features) > 1:
            raise InputError(f"{value} has several ingredients. Nest on one of them.")
        if not features:
            near = nearest(value, self.vocabulary.written(clause["covariate"]))
            raise InputError(f"the subset nested on {clause['covariate']} {value} is empty. {near}")
        return features[0]

    def scope(self) -> Iterator[Clause]:
        listed = {clause["covariate"] for clause in self.parts["scope"]}
        for covariate in sorted(listed - {"missing"}):
            self.vocabulary.require(covariate)
        for covariate in sorted(_by_group(listed or set(self.vocabulary.covariates))):
            if covariate not in _by_group(set(self.bins)):
                yield {"part": "scope", "covariate": covariate}
        for features in self.bins.values():
            yield from ({"part": "bins"} | _reference(feature) for feature in features)


def _default_study(vocabulary: Vocabulary) -> dict[str, list[Clause]]:
    terms = vocabulary.error_terms()
    shared = {"dataset": vocabulary.dataset, "is_default": True, "is_exclusion": False, "rule": 0}
    subset = {"part": "subset", "covariate": "event", "listed_under": MEDICATION_ERROR}
    clauses = [shared | subset | {"value": term} for term in terms]
    clauses.append(shared | {"part": "comparator", "name": "rest", "rule": None})
    if len(vocabulary.written("country")) > 1:
        nest = {"part": "nest", "name": "all/country", "parent": "all", "covariate": "country"}
        clauses.append(shared | nest | {"top": DEFAULT_NESTED_COUNTRIES})
    return {f"medication_errors_{vocabulary.dataset}": clauses} if terms else {}


def _choose_dataset(name: str | None, vocabularies: dict[str, Vocabulary]) -> Vocabulary:
    datasets = [vocabulary.dataset for vocabulary in vocabularies.values()]
    if name is None and len(datasets) == 1:
        name = datasets[0]
    if name is None:
        raise InputError(
            f"it needs a dataset of reports: {', '.join(datasets) or 'there are none'}."
        )
    if name.lower() not in vocabularies:
        raise InputError(f"there is no dataset of reports called {name}. {nearest(name, datasets)}")
    return vocabularies[name.lower()]


def _check_adjusters(adjust_for: Sequence[str] | str | None, features: pa.Table) -> None:
    valid = [*STANDARD_COVARIATES, *features["covariate"].unique().to_pylist()]
    for name in [adjust_for] if isinstance(adjust_for, str) else adjust_for or ():
        if name not in valid:
            raise InputError(
                f"The var key_feature_adjust_for has the unknown covariate {name}. "
                + nearest(str(name), valid)
            )


def _by_group(covariates: set[str]) -> set[str]:
    """Age is scored in groups, not in single years."""
    return {"age_group" if name == "age" else name for name in covariates}


def _reference(feature: Feature) -> Clause:
    return {"feature_key": feature["feature_key"], "n_reports": feature["n_reports"]}


def _asked(rows: list[Clause]) -> set[tuple]:
    return {(row["feature_key"], row["is_exclusion"]) for row in rows if row.get("feature_key")}
