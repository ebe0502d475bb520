"""A report under the element names of E2B(R2), which FDA's XML quarters and openFDA also use."""

import re
from typing import Any

from pvmart.landing.exports.case import Case, Fields, yes_or_no
from pvmart.landing.exports.codes import REPORT_TYPES, REPORTERS, SEXES, earliest, route_name

_OUTCOMES = {
    "fatal": "seriousnessdeath",
    "life_threatening": "seriousnesslifethreatening",
    "hospitalized": "seriousnesshospitalization",
    "disabling": "seriousnessdisabling",
}
_DOSE_UNITS = {"001": "kg", "002": "g", "003": "mg", "004": "ug"}
_CHALLENGES = {"1": "Y", "2": "N"}
# FDA's public files hold these in place of the sender and the narrative.
_FDA_SENDER = "FDA-Public Use"
_FDA_EVENT_DATE = re.compile(r"CASE EVENT DATE: *(\d{4,8})")


def read_r2(report: dict[str, Any]) -> Case:
    """Takes nested mappings, in which any element may be a list of its repeats."""
    patient = _one(report, "patient")
    reactions, sources = _all(patient, "reaction"), _all(report, "primarysource")
    narrative = _text(_one(patient, "summary"), "narrativeincludeclinical")
    fda_date = _FDA_EVENT_DATE.fullmatch(narrative)
    age, age_unit = _text(patient, "patientonsetage"), _text(patient, "patientonsetageunit")
    source = next((each for each in sources if _text(each, "qualification")), {})
    sender = _text(_one(report, "sender"), "senderorganization")
    fields = {
        "report_id": _text(report, "safetyreportid"),
        "nullified": yes_or_no(_text(report, "casenullification") == "1"),
        "date": _text(report, "receivedate", "receiptdate")[:8],
        "event_date": fda_date[1]
        if fda_date
        else earliest([_text(each, "reactionstartdate")[:8] for each in reactions]),
        "age": f"{age} {age_unit}" if age and age_unit else "",
        "birth_date": _text(patient, "patientbirthdate"),
        "sex": SEXES.get(_text(patient, "patientsex"), ""),
        "weight_kg": _text(patient, "patientweight"),
        "country": _text(_one(report, "primarysource"), "reportercountry").replace(
            "COUNTRY NOT SPECIFIED", ""
        )
        or _text(report, "primarysourcecountry", "occurcountry"),
        "reporter": REPORTERS.get(_text(source, "qualification"), ""),
        "report_type": REPORT_TYPES.get(_text(report, "reporttype"), ""),
        "sender": "" if sender == _FDA_SENDER else sender,
        "literature_reference": max((_text(s, "literaturereference") for s in sources), default=""),
        "serious": _text(report, "serious"),
        "narrative": "" if fda_date else narrative,
        **{name: yes_or_no(_text(report, tag) == "1") for name, tag in _OUTCOMES.items()},
    }
    if any(_text(each, "reactionoutcome") == "5" for each in reactions):
        fields["fatal"] = "yes"
    terms = ("reactionmeddrapt", "reactionmeddrallt", "primarysourcereaction")
    return Case(
        fields,
        [_drug(each) for each in _all(patient, "drug")],
        [_text(each, *terms) for each in reactions],
        (
            _text(report, "receiptdate", "receivedate")[:8].ljust(8, "0"),
            _text(report, "safetyreportversion").zfill(6),
            _text(report, "transmissiondate").ljust(14, "0"),
        ),
    )


def _drug(drug: dict[str, Any]) -> Fields:
    names = (_text(each, "activesubstancename") for each in _all(drug, "activesubstance"))
    substances = "\\".join(filter(None, names))
    amount = _text(drug, "drugstructuredosagenumb")
    unit = _DOSE_UNITS.get(_text(drug, "drugstructuredosageunit"))
    return {
        "drug": _text(drug, "medicinalproduct") or substances,
        "substances": substances,
        "role": _text(drug, "drugcharacterization"),
        "route": route_name(_text(drug, "drugadministrationroute")),
        "dose": f"{amount} {unit}" if amount and unit else _text(drug, "drugdosagetext"),
        "form": _text(drug, "drugdosageform"),
        "lot": _text(drug, "drugbatchnumb"),
        "indication": _text(drug, "drugindication"),
        "start_date": _text(drug, "drugstartdate")[:8],
        # FDA gives the dechallenge here. In other senders' files this is free text.
        "dechallenge": _CHALLENGES.get(_text(drug, "drugadditional"), ""),
        "rechallenge": _CHALLENGES.get(_text(drug, "drugrecurreadministration"), ""),
    }


def _all(parent: dict[str, Any], name: str) -> list[dict[str, Any]]:
    value = parent.get(name)
    return [v for v in (value if isinstance(value, list) else [value]) if isinstance(v, dict)]


def _one(parent: dict[str, Any], name: str) -> dict[str, Any]:
    return next(iter(_all(parent, name)), {})


def _text(parent: dict[str, Any], *names: str) -> str:
    """The first of these elements that has a value."""
    for name in names:
        value = parent.get(name)
        value = value[0] if isinstance(value, list) and value else value
        if isinstance(value, str | int | float) and (text := str(value).strip()):
            return text
    return ""
