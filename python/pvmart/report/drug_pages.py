"""Gathers what each watched drug's page shows."""

from collections.abc import Iterator, Mapping
from typing import Any

from markupsafe import Markup

from pvmart.report import drug_figures
from pvmart.report.drug_figures import ForestLine, ratio_line
from pvmart.report.rendering import count, percent
from pvmart.report.tables import Tables
from pvmart.rows import Row, grouped

_BY_PAIR = (
    *("signal_profiles", "signal_trends", "signal_subgroups", "onset_times"),
    *("active_comparator_signals", "drug_interactions", "co_reported_drugs"),
    *("signal_sensitivity", "signal_characteristics", "signal_flow"),
)
# Shares from which the page draws attention to a possible other explanation.
_LAWYERS, _INDICATION, _CO_SUSPECT = 0.25, 0.1, 0.5


class DrugPages:
    def __init__(self, tables: Tables, settings: Mapping[str, Any]) -> None:
        self.settings = settings
        self.evidence = grouped(tables["evidence"], "drug")
        self.members = grouped(tables["group_members"], "kind", "group_name")
        self.reports = {
            name: grouped(tables[name], "dataset", "drug", "event") for name in _BY_PAIR
        }
        self.chronographs = grouped(tables["chronograph"], "drug", "outcome")
        self.risks = grouped(tables["active_comparator_risks"], "drug", "outcome")

    def context(self, drug: str) -> dict[str, Any]:
        by_outcome = grouped(self.evidence[drug], "outcome")
        outcomes = sorted(by_outcome.values(), key=strength, reverse=True)
        return {
            "drug": drug,
            "members": [row["member"] for row in self.members["drug", drug]],
            "evidence": [row for rows in outcomes for row in rows],
            "forest": _evidence_forest(outcomes),
            "outcomes": [self._outcome(drug, rows) for rows in outcomes],
        }

    def _outcome(self, drug: str, evidence: list[Row]) -> dict[str, Any]:
        outcome = evidence[0]["outcome"]
        pairs = [(row["dataset"], drug, outcome) for row in evidence]
        months = self.chronographs[drug, outcome]
        return {
            "name": outcome,
            "n_members": len(self.members["event", outcome]),
            "explained": [row for row in evidence if row["explained_by"]],
            "reports": [self._reports(p) for p in pairs if self.reports["signal_profiles"][p]],
            "records": next((row for row in evidence if row["source"] == "health records"), None),
            "chronograph": drug_figures.chronograph(months) if months else None,
            "risks": self.risks[drug, outcome],
            "notes": next((row for row in evidence if row["source"] == "notes"), None),
        }

    def _reports(self, pair: tuple[str, str, str]) -> dict[str, Any]:
        found = {name: rows[pair] for name, rows in self.reports.items()}
        trend, onsets = found["signal_trends"], found["onset_times"]
        overall, *subgroups = found["signal_subgroups"]
        known = [row for row in subgroups if row["value"] != "unknown"]
        return found | {
            "dataset": pair[0],
            "profile": found["signal_profiles"][0],
            "overall": overall,
            "first_signal": trend[0]["first_ic_signal"] if trend else None,
            "trend": trend and drug_figures.trend(trend, float(self.settings["ic_threshold"])),
            "onset": onsets and drug_figures.onset(onsets),
            "forest": _subgroup_forest(overall, known, found["active_comparator_signals"]),
            "sensitivity": _sensitivity_forest(found["signal_sensitivity"]),
            "flow": drug_figures.flow(found["signal_flow"]),
            "cautions": list(_cautions(found, self.settings["min_reports"])),
        }


def strength(evidence: list[Row]) -> tuple[int, float]:
    """How many kinds of source support it, then the highest lower limit."""
    signals = [row for row in evidence if row["verdict"] == "signal"]
    highest = max((row["estimate_lower"] for row in signals), default=0)
    support = {row["source"] for row in evidence if row["verdict"] in ("signal", "cases only")}
    return len(support), highest


def _evidence_forest(outcomes: list[list[Row]]) -> Markup:
    lines = []
    for evidence in outcomes:
        lines.append(ForestLine(evidence[0]["outcome"], is_heading=True))
        for row in evidence:
            label = (
                row["dataset"] if row["source"] == "notes" else "{source}: {dataset}".format(**row)
            )
            if row["estimate"] is not None:
                ratios = {name: 2 ** row[name] for name in row if name.startswith("estimate")}
                is_signal = row["verdict"] == "signal"
                lines.append(ratio_line(label, ratios, "estimate", row["n_cases"], is_signal))
            elif row["n_cases"] or row["expected"] is not None:
                lines.append(ForestLine(label, n_cases=row["n_cases"], text=row["verdict"]))
    return drug_figures.forest(lines, "Observed over expected, shrunk (log scale)", 10.6, 2.6)


def _subgroup(row: Row) -> str:
    return {"F": "female", "M": "male"}.get(row["value"]) or row["value"]


def _subgroup_forest(overall: Row, subgroups: list[Row], comparators: list[Row]) -> Markup:
    def line(label: str, row: Row) -> ForestLine:
        return ratio_line(label, row, "ror", row["n_both"], row["is_ror_signal"])

    lines = [line("all reports", overall)]
    if overall["ror_adjusted"] is not None and overall["adjusted_for"] != "nothing":
        is_signal = overall["is_ror_signal"] and overall["ror_adjusted_lower"] > 1
        lines.append(ratio_line("adjusted", overall, "ror_adjusted", overall["n_both"], is_signal))
    lines += [line(f"vs {row['comparator']}", row) for row in comparators]
    for covariate, rows in grouped(subgroups, "covariate").items():
        lines.append(ForestLine(covariate.replace("_", " ").capitalize(), is_heading=True))
        lines += [line(_subgroup(row), row) for row in rows]
    return drug_figures.forest(lines, "Reporting odds ratio (log scale)", 5.6, 1.45)


def _sensitivity_forest(analyses: list[Row]) -> Markup:
    lines = [
        ratio_line(row["analysis"], row, "ror", row["n_both"], (row["ror_lower"] or 0) > 1)
        for row in analyses
    ]
    return drug_figures.forest(lines, "Reporting odds ratio (log scale)", 5.6, 2.0)


def _cautions(found: Tables, min_reports: int) -> Iterator[str]:
    """What an assessor should weigh before taking the score at face value."""
    [profile], overall = found["signal_profiles"], found["signal_subgroups"][0]
    if profile["n_both"] < int(min_reports):
        yield f"There are too few reports to judge: {profile['n_both']}."
        return
    if (profile["share_from_lawyers"] or 0) >= _LAWYERS:
        share = percent(profile["share_from_lawyers"])
        yield f"Lawyers sent {share} of the reports, so litigation may be driving them."
    if (profile["share_event_is_indication"] or 0) >= _INDICATION:
        share = percent(profile["share_event_is_indication"])
        yield f"In {share} of the reports, the event is also what the drug was given for."
    if (profile["median_days_to_report"] or 0) > 365:
        delay = count(profile["median_days_to_report"])
        yield (
            f"Reports came a median of {delay} days after the event. "
            "Late reports often follow publicity or litigation."
        )
    if not overall["is_ror_signal"]:
        if (overall["ror_adjusted_lower"] or 0) > 1:
            yield "It signals only after adjustment, so a few strata may account for it."
        return
    if overall["ror_adjusted"] is not None and overall["ror_adjusted_lower"] <= 1:
        yield "The ROR's interval includes 1 once it is adjusted."
    for row in found["active_comparator_signals"]:
        if not row["is_ror_signal"]:
            yield f"It does not signal against {row['comparator']}."
    for row in found["co_reported_drugs"]:
        if row["n_suspected"] >= _CO_SUSPECT * profile["n_both"]:
            share = percent(row["n_suspected"] / profile["n_both"])
            yield f"In {share} of the reports, {row['other_drug']} is suspected as well."
    # Of many subgroups and other drugs, a few pass by chance. Name only those at twice or more.
    for row in found["signal_subgroups"]:
        if row["is_stronger_than_rest"] and row["ror_ratio_lower"] >= 2:
            yield f"It is stronger in one subgroup: {_subgroup(row)}."
    for row in found["drug_interactions"][:3]:
        if row["omega_lower"] >= 1:
            yield (
                f"It may be an interaction with {row['other_drug']}: "
                f"{count(row['n_together_with_event'])} reports, {count(row['expected'])} expected."
            )
