"""Refuses studies whose subset or comparator is empty, and puts each definition into words."""

import pyarrow as pa
import pyarrow.compute as pc

from pvmart.errors import InputError
from pvmart.rows import grouped
from pvmart.vigipoint.names import nearest
from pvmart.vigipoint.studies import Clause

_VALUES_SHOWN = 8
_ALWAYS_SPELLED_OUT = (
    *("drug", "event", "drug_group", "event_group", "vaccine_type", "country", "year"),
    *("hlt", "hlgt", "soc", "smq", "smq_broad", "epc", "atc1", "atc2", "atc3", "atc4"),
)


def describe_comparisons(drawn: pa.Table, clauses: pa.Table, features: pa.Table) -> pa.Table:
    """The rows of `study_subsets`, unless a set that a user named is empty."""
    drawn = drawn.sort_by([(name, "ascending") for name in ("study", "subset", "comparator")])
    comparisons = drawn.to_pylist()
    # No user named the values of a nest on the top ones.
    named = clauses.filter(pc.field("top").is_null()).sort_by("alternative").to_pylist()
    parts = grouped(named, "study", "part", "name")
    for row in comparisons:
        if row["parent"] is None:
            _check_sizes(row, parts, features)
    for (study, part, _), values in list(parts.items()):
        if part == "nest":
            _check_nest(values, [row for row in comparisons if row["study"] == study])

    subsets, comparators = [], []
    for row in comparisons:
        subset = _describe(parts[row["study"], "subset", None])
        if row["parent"] is None:
            subsets.append(subset)
            others = _describe(parts[row["study"], "comparator", row["comparator"]])
            comparators.append(f"other reports: {others}" if others else "all other reports")
        else:
            subsets.append(f"{subset}; {row['subset']}")
            value = row["subset"].removeprefix(f"{row['parent']}, ")
            same_value = row["comparator"] == "same value"
            comparators.append(
                f"other reports with {value}"
                if same_value
                else f"the parent subset without {value}"
            )
    sizes = ("comparator", "n_subset", "n_comparator")
    return (
        drawn.select(["study", "dataset", "subset", "parent", *sizes])
        .rename_columns({"parent": "parent_subset"})
        .append_column("subset_definition", pa.array(subsets, pa.string()))
        .append_column("comparator_definition", pa.array(comparators, pa.string()))
    )


def _check_sizes(row: Clause, parts: dict[tuple, list[Clause]], features: pa.Table) -> None:
    study, name = row["study"], row["comparator"]
    subset = parts[study, "subset", None]
    if not row["n_subset"]:
        raise _fault(study, f"the subset is empty. {_explain(subset, features)}")
    if not row["n_comparator"] and not subset[0]["is_default"]:
        cause = _explain(parts[study, "comparator", name], features)
        raise _fault(
            study, f"the comparator {name} is empty: it has no report outside the subset. {cause}"
        )


def _check_nest(values: list[Clause], comparisons: list[Clause]) -> None:
    """Under several parents, a value need only make a subset of one of them."""
    for value in values:
        rows = [
            row
            for row in comparisons
            if (row["nest"], row["feature_key"]) == (value["name"], value["feature_key"])
        ]
        if not rows:
            raise _fault(
                value["study"],
                f"the subset nested on {value['label']} is empty. With `top` in place of `values`, "
                "the nest takes the values that the subset has.",
            )
        for comparator in ("same value", "same subset"):
            if not any(row["n_comparator"] for row in rows if row["comparator"] == comparator):
                raise _fault(
                    value["study"], f"the comparator {comparator} of {value['label']} is empty."
                )


def _explain(clauses: list[Clause], features: pa.Table) -> str:
    """How many reports each criterion finds alone, with other names for one that finds none."""
    sentences = []
    for criterion, rows in grouped(clauses, "criterion").items():
        if criterion is None:
            continue
        first, n_matches = rows[0], sum(row["n_reports"] for row in rows)
        role = "The exclusion " if first["is_exclusion"] else ""
        sentences.append(f"{role}{_describe_criterion(rows)} has {n_matches:,} matches.")
        others = features.filter(
            (pc.field("dataset") == first["dataset"])
            & (pc.field("covariate") == first["covariate"])
            & (pc.field("n_reports") > 0)
        )
        if not n_matches and len(others):
            sentences.append(nearest(first["value"], others["value"].to_pylist()))
    return " ".join(sentences)


def _describe(clauses: list[Clause]) -> str:
    rules: dict[bool, list[str]] = {False: [], True: []}
    for (is_exclusion, rule), rows in grouped(clauses, "is_exclusion", "rule").items():
        if rule is not None:
            criteria = grouped(rows, "criterion").values()
            rules[is_exclusion].append(" and ".join(map(_describe_criterion, criteria)))
    wanted, unwanted = ("; or ".join(rules[side]) for side in (False, True))
    return f"{wanted or 'all'}; except {unwanted}" if unwanted else wanted


def _describe_criterion(rows: list[Clause]) -> str:
    covariate, values = rows[0]["covariate"], list(dict.fromkeys(row["value"] for row in rows))
    # Definitions are shown in shared reports, so ids and long lists of users' own are only counted.
    is_long = len(values) > _VALUES_SHOWN and covariate not in _ALWAYS_SPELLED_OUT
    if is_long or covariate.endswith(("_id", " id")):
        return f"{covariate} in a list of {len(values):,}"
    return f"{covariate} {' or '.join(values)}"


def _fault(study: str, cause: str) -> InputError:
    return InputError(f"studies.yml, study {study}: {cause}".strip())
