"""Finds the features and reports that a study's words stand for."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from pvmart.errors import InputError
from pvmart.vigipoint.names import as_column_name, nearest, plain
from pvmart.vigipoint.studies import ANY_ID

Feature = dict[str, Any]
# For each covariate, each valid name and the values that it means, even if no report has them.
Terms = Mapping[str, Mapping[str, list[str]]]

STANDARD_COVARIATES = (
    *("year", "country", "continent", "report_type", "reporter", "age", "age_group", "sex"),
    *("fatal", "serious"),
)
_ALWAYS_VALID = {
    **{
        covariate: {"yes": "yes", "true": "yes", "1": "yes", "no": "no", "false": "no", "0": "no"}
        for covariate in ("fatal", "serious")
    },
    "year": {str(year): str(year) for year in range(1900, 2100)},
    "age": {str(age): str(age) for age in range(123)},
    "missing": {name: name for name in STANDARD_COVARIATES} | {"age": "age_group"},
}


def index_terms(rows: pa.Table) -> Terms:
    terms: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for row in rows.sort_by("value").to_pylist():
        terms[row["covariate"]].setdefault(row["name"], []).append(row["value"])
    for covariate, spellings in _ALWAYS_VALID.items():
        terms[covariate] |= {name: [value] for name, value in spellings.items()}
    return dict(terms)


class Vocabulary:
    """The names that are valid in one dataset. The caller adds the study to its errors."""

    def __init__(self, dataset: str, features: pa.Table, terms: Terms, ids: pa.Table) -> None:
        self.dataset, self._terms = dataset, terms
        self._features = features.filter(pc.field("dataset") == dataset).sort_by("feature_id")
        found = self._features["covariate"].unique().to_pylist()
        self.covariates = [name for name in found if not name.endswith(" range")]
        self._values: dict[str, dict[str, Feature]] = {}
        self._ids: dict[tuple[str, str], list[int | None]] = defaultdict(list)
        for row in ids.filter(pc.field("dataset") == dataset).to_pylist():
            self._ids[row["covariate"], row["value"]].append(row["report_number"])

    def values(self, covariate: str) -> dict[str, Feature]:
        if covariate not in self._values:
            rows = self._features.filter(pc.field("covariate") == covariate).to_pylist()
            self._values[covariate] = {plain(row["value"]): row for row in rows}
        return self._values[covariate]

    def require(self, covariate: str) -> None:
        if covariate not in self.covariates:
            valid = [*self.covariates, "report_id", "case_id"]
            raise InputError(
                f"{self.dataset} has no covariate {covariate}. {nearest(covariate, valid)}"
            )

    def features(self, covariate: str, value: str) -> list[Feature]:
        """The features that a report needs, all of them, to have the value.

        Gives none for a real name that this dataset happens to lack, such as next year.
        """
        if covariate not in ("drug_group", "event_group", "missing"):
            self.require(covariate)
        present, terms = self.values(covariate), self._terms.get(covariate, {})
        name = as_column_name(value) if covariate == "missing" else plain(value)
        if name in present:
            return [present[name]]
        if name in terms:
            meant = [present.get(plain(each)) for each in terms[name]]
            return [each for each in meant if each] if all(meant) else []
        if covariate == "missing" and name in self.covariates:
            return []
        valid = self.written(covariate) or list(terms)
        raise InputError(f"{self.dataset} has no {covariate} {value}. {nearest(value, valid)}")

    def written(self, covariate: str) -> list[str]:
        return [row["value"] for row in self.values(covariate).values() if row["n_reports"]]

    def ranges(self, covariate: str, label: str) -> list[Feature]:
        self.require(covariate)
        if not any(re.fullmatch(r"[-+]?[\d.,]+", value) for value in self.values(covariate)):
            raise InputError(f"{covariate} has no numbers in {self.dataset}, so it has no ranges.")
        feature = self.values(f"{covariate} range").get(label)
        return [feature] if feature else []

    def is_id(self, covariate: str) -> bool:
        """A flat file's own `case_id` column is a covariate like any other."""
        return covariate in ("report_id", "case_id", ANY_ID) and covariate not in self.covariates

    def reports(self, covariate: str, value: str) -> list[int]:
        """The counted reports with this id. A deleted or duplicate case is known but gives none."""
        kinds = ("report_id", "case_id") if covariate == ANY_ID else (covariate,)
        meanings = {frozenset(found) for kind in kinds if (found := self._ids.get((kind, value)))}
        if not meanings:
            hint = " A follow-up has a new report_id but the same case_id."
            hint = hint if self.dataset == "faers" else ""
            raise InputError(f"{self.dataset} has no {covariate} {value}.{hint}")
        if len(meanings) > 1:
            raise InputError(
                f"{value} is one report's id and another's case id. "
                "Put the list under report_id or case_id."
            )
        return sorted(number for number in meanings.pop() if number is not None)
