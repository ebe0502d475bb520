"""Looks up what SQL found a study's words to mean, and explains those that mean nothing."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from pvmart.errors import InputError
from pvmart.rows import Row, grouped
from pvmart.vigipoint.names import as_column_name, nearest
from pvmart.vigipoint.studies import ANY_ID

Feature = Row
# The covariate under which `int_study_names` lists the default study's terms.
MEDICATION_ERROR = "medication error"

STANDARD_COVARIATES = (
    *("year", "country", "continent", "report_type", "reporter", "age", "age_group", "sex"),
    *("fatal", "serious"),
)


class Vocabulary:
    """The names that are valid in one dataset. The caller adds the study to its errors."""

    def __init__(self, dataset: str, features: pa.Table, names: pa.Table) -> None:
        """Takes the common rows of `int_features`, and the rows of `int_study_names`."""
        self.dataset = dataset
        self._features = features.filter(pc.field("dataset") == dataset)
        found = self._features["covariate"].unique().to_pylist()
        self.covariates = sorted(name for name in found if not name.endswith(" range"))
        is_ours = (pc.field("dataset") == dataset) | pc.field("dataset").is_null()
        self._meanings = dict(grouped(names.filter(is_ours).to_pylist(), "covariate", "typed"))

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
        if covariate not in ("drug_group", "event_group", "missing", MEDICATION_ERROR):
            self.require(covariate)
        if (covariate, value) in self._meanings:
            return [row for row in self._meanings[covariate, value] if row["feature_key"]]
        if covariate == "missing" and as_column_name(value) in self.covariates:
            return []
        valid = self.written(covariate)
        raise InputError(f"{self.dataset} has no {covariate} {value}. {nearest(value, valid)}")

    def error_terms(self) -> list[str]:
        return sorted(term for covariate, term in self._meanings if covariate == MEDICATION_ERROR)

    def written(self, covariate: str) -> list[str]:
        return sorted(row["value"] for row in self._values(covariate) if row["n_reports"])

    def ranges(self, covariate: str, label: str) -> list[Feature]:
        self.require(covariate)
        if not any(re.fullmatch(r"[-+]?[\d.,]+", value) for value in self.written(covariate)):
            raise InputError(f"{covariate} has no numbers in {self.dataset}, so it has no ranges.")
        rows = (row for row in self._values(f"{covariate} range") if row["value"] == label)
        return [row | {"label": f"{row['covariate']}={label}"} for row in rows]

    def is_id(self, covariate: str) -> bool:
        """A flat file's own `case_id` column is a covariate like any other."""
        return covariate in ("report_id", "case_id", ANY_ID) and covariate not in self.covariates

    def reports(self, covariate: str, value: str) -> list[int]:
        """The counted reports with this id. A deleted or duplicate case is known but gives none."""
        kinds = ("report_id", "case_id") if covariate == ANY_ID else (covariate,)
        found = (self._meanings.get((kind, value), []) for kind in kinds)
        cases = ([row["report_key"] for row in rows if not row["feature_key"]] for rows in found)
        meanings = {frozenset(keys) for keys in cases if keys}
        if not meanings:
            hint = " A follow-up has a new report_id but the same case_id."
            hint = hint if self.dataset == "faers" else ""
            raise InputError(f"{self.dataset} has no {covariate} {value}.{hint}")
        if len(meanings) > 1:
            raise InputError(
                f"{value} is one report's id and another's case id. "
                "Put the list under report_id or case_id."
            )
        return sorted(key for key in meanings.pop() if key is not None)

    def _values(self, covariate: str) -> list[Feature]:
        rows = self._features.filter(pc.field("covariate") == covariate)
        return rows.select(["feature_key", "covariate", "value", "n_reports"]).to_pylist()
