"""Whether something else explains a pair: who the patients are, who reported, or another drug."""

from collections.abc import Iterator

from pvmart.pages import words
from pvmart.pages.parts import Column, Part, Section, Table
from pvmart.pages.row_charts import Estimate, RowChart, forest
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.rows import Row, grouped

# The share of cases from which the page draws attention to another suspect.
_CO_SUSPECT = 0.5


def pair_subgroups(source: Source, view: View) -> list[Section]:
    subgroups, compared = (
        source.about_pair(name, view) for name in ("signal_subgroups", "active_comparator_signals")
    )
    if not subgroups.rows:
        return [Section("Subgroups and comparators", "No report here has the drug.")]
    overall, *parts = subgroups.rows
    estimates = [Estimate("All reports", overall, is_signal=overall["is_ror_signal"])]
    if overall["ror_adjusted"] is not None and overall["adjusted_for"] != "nothing":
        is_signal = overall["is_ror_adjusted_signal"]
        label = f"Adjusted for {_in_words(overall['adjusted_for'])}"
        estimates.append(Estimate(label, overall, "ror_adjusted", is_signal=is_signal))
    for row in compared.rows:
        estimates.append(
            Estimate(f"Against {row['comparator']}", row, is_signal=row["is_ror_signal"])
        )
    for covariate, rows in grouped(parts, "covariate").items():
        estimates.append(Estimate(words.covariate(covariate)))
        for row in rows:
            is_known = row["value"] != "unknown"
            feature = f"{covariate}={row['value']}" if is_known else f"missing={covariate}"
            label, narrowed = words.value(covariate, row["value"]), view.with_feature(feature, "")
            estimates.append(Estimate(label, row, is_signal=row["is_ror_signal"], view=narrowed))
    chart = RowChart(
        title="Comparators and subgroups",
        caption="Each subgroup is set against the other reports in that subgroup. A comparator "
        "narrows the rest to similar drugs. Signals are filled and red.",
        answers=[subgroups, compared],
        measures=["ror"],
        **forest(estimates, "ROR"),
    )
    known = [row for row in parts if row["value"] != "unknown" and row["n_both"]]
    lead = (
        f"The ROR is {words.interval(overall, 'ror')} in all. It signals in "
        f"{sum(row['is_ror_signal'] for row in known)} of the "
        f"{words.counted(len(known), 'subgroup')} "
        "of age and sex that have a case."
        if overall["n_both"]
        else "There is no case, so there is no ROR."
    )
    cautions = list(_subgroup_cautions(overall, parts, compared.rows))
    return [Section("Subgroups and comparators", lead, [chart], cautions)]


def _subgroup_cautions(overall: Row, parts: list[Row], compared: list[Row]) -> Iterator[str]:
    if not overall["is_ror_signal"]:
        return
    if overall["ror_adjusted"] is not None and not overall["is_ror_adjusted_signal"]:
        yield "The ROR no longer signals once it is adjusted."
    for row in compared:
        if not row["is_ror_signal"]:
            yield f"It does not signal against {row['comparator']}."
    # Of many subgroups, a few pass by chance. Name only those at twice the rest or more.
    for row in parts:
        if row["is_stronger_than_rest"] and row["ror_ratio_lower"] >= 2:
            yield f"It is stronger in one subgroup: {words.value(row['covariate'], row['value'])}."


def pair_sensitivity(source: Source, view: View) -> list[Section]:
    analyses = source.about_pair("signal_sensitivity", view)
    whole = analyses.first
    # An analysis that leaves no report out confirms nothing.
    unchanged = [
        row["analysis"]
        for row in analyses.rows[1:]
        if all(row[name] == whole[name] for name in ("n_both", "n_drug", "n_total", "ror"))
    ]
    estimates = [
        Estimate(
            words.sentence(_in_words(row["analysis"]))
            + (f": {row['detail']}" if row["detail"] and "masking" in row["analysis"] else ""),
            row,
            is_signal=row["is_ror_signal"],
        )
        for row in analyses.rows
        if row["analysis"] not in unchanged
    ]
    scored = [estimate for estimate in estimates if estimate.ends]
    if not scored:
        return [Section("Sensitivity analyses", "There is no case, so there is nothing to test.")]
    adjusted = [
        row["detail"] for row in analyses if "regression" in row["analysis"] and row["detail"]
    ]
    same = "; ".join(map(_in_words, unchanged))
    chart = RowChart(
        title="Sensitivity analyses",
        caption="The ROR again, each time with one change to which reports count. "
        + (f"Not drawn, since they change nothing: {same}. " if unchanged else "")
        + "".join(f"The regression adjusts for {_in_words(detail)}." for detail in adjusted),
        answers=[analyses],
        measures=["ror"],
        **forest(estimates, "ROR"),
    )
    n_above = sum(bool(estimate.is_signal) for estimate in scored)
    lead = f"The ROR signals in {n_above} of the {len(scored)} analyses with a case."
    return [Section("Sensitivity analyses", lead, [chart])]


def _in_words(text: str) -> str:
    return text.replace("united states", "United States").replace("age_group", "age group")


def pair_other_drugs(source: Source, view: View) -> list[Section]:
    others, interactions = (
        source.about_pair(name, view) for name in ("co_reported_drugs", "drug_interactions")
    )
    if not others.rows:
        return [Section("Other drugs", "No case lists another drug.")]
    drug = Column(
        "Drug",
        "other_drug",
        link=lambda row: view.but(drug=row["other_drug"], tab="", product="", route=""),
    )
    parts: list[Part] = [
        Table(
            title="Most often reported with it",
            caption="In any role. Follow a drug to see its own score for this event.",
            answers=[others],
            columns=[
                drug,
                Column("Cases that list it", "n_reports", "count"),
                Column("As a suspect", "n_suspected", "count"),
                Column("Share of cases", "share", "percent"),
                Column("Share of all reports", "share_of_all_reports", "percent"),
            ],
        )
    ]
    if interactions.rows:
        columns = [
            drug,
            Column("Cases with both drugs", "n_together_with_event", "count"),
            Column("Expected", "expected", "number"),
            Column("Omega (log2)", "omega", "interval"),
        ]
        caption = "Among many drugs, some pass by chance."
        parts.append(
            Table(
                title="Possible interactions",
                caption=caption,
                answers=[interactions],
                columns=columns,
                length=10,
            )
        )
    first = others.rows[0]
    lead = (
        f"The other drug listed most often is {first['other_drug']}, in "
        f"{words.percent(first['share'])} of the cases."
    )
    return [
        Section("Other drugs", lead, parts, list(_drug_cautions(others.rows, interactions.rows)))
    ]


def _drug_cautions(others: list[Row], interactions: list[Row]) -> Iterator[str]:
    for row in others:
        share = row["share_suspected"]
        if share >= _CO_SUSPECT and row["n_suspected"] > 2:
            yield (
                f"In {words.percent(share)} of the cases, {row['other_drug']} is suspected as well."
            )
    for row in interactions[:3]:
        if row["omega_lower"] >= 1:
            yield (
                f"It may be an interaction with {row['other_drug']}: "
                f"{words.counted(row['n_together_with_event'], 'case')}, "
                f"{words.number(row['expected'])} expected."
            )
