"""Writes the same synthetic cases as FAERS ASCII, E2B(R2), E2B(R3) and openFDA's JSON."""

import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from pvmart.simulate.copies import Case

_SEXES = {"M": "1", "F": "2", None: None}


def _day(day: date | None) -> str | None:
    return f"{day:%Y%m%d}" if day else None


def as_faers(cases: Iterable[Case]) -> dict[str, str]:
    """The files of the quarter 2024Q1, with only the columns that pvmart needs."""
    tables = {
        "DEMO": [
            "primaryid$caseid$caseversion$event_dt$fda_dt$rept_cod$age$age_cod$sex$occp_cod"
            "$reporter_country"
        ],
        "DRUG": ["primaryid$drug_seq$role_cod$drugname"],
        "REAC": ["primaryid$pt"],
        "OUTC": ["primaryid$outc_cod"],
        "RPSR": ["primaryid$rpsr_cod"],
        "THER": ["primaryid$drug_seq$start_dt"],
        "INDI": ["primaryid$drug_seq$indi_pt"],
    }
    for case in cases:
        key = f"{case.case_id}{case.version}"
        demo = [key, case.case_id, case.version, _day(case.event_date), _day(case.received), "EXP"]
        demo += [case.age, "YR", case.sex, "MD", case.country]
        tables["DEMO"].append("$".join("" if cell is None else str(cell) for cell in demo))
        for number, (name, is_suspect) in enumerate(case.drugs, start=1):
            tables["DRUG"].append(f"{key}${number}${'PS' if is_suspect else 'C'}${name}")
        tables["REAC"] += [f"{key}${event}" for event in case.events]
    return {f"{name}24Q1.txt": "\n".join([*lines, ""]) for name, lines in tables.items()}


def _r2_fields(case: Case) -> dict[str, Any]:
    onset = _day(case.event_date)
    return {
        "safetyreportversion": case.version,
        "safetyreportid": case.case_id,
        "primarysourcecountry": case.country,
        "receivedate": _day(case.received),
        "receiptdate": _day(case.received),
        "primarysource": {"qualification": 1},
        "patient": {
            "patientonsetage": case.age,
            "patientonsetageunit": 801,
            "patientsex": _SEXES[case.sex],
            "reaction": [{"reactionmeddrapt": e, "reactionstartdate": onset} for e in case.events],
            "drug": [
                {"drugcharacterization": 1 if is_suspect else 2, "medicinalproduct": name}
                for name, is_suspect in case.drugs
            ],
        },
    }


def as_json(cases: Iterable[Case]) -> Iterator[str]:
    yield '{"meta": {}, "results": ['
    for number, case in enumerate(cases):
        yield ("," if number else "") + json.dumps(_r2_fields(case)) + "\n"
    yield "]}"


def _element(tag: str, value: Any) -> str:
    if isinstance(value, list):
        return "".join(_element(tag, item) for item in value)
    if isinstance(value, dict):
        return f"<{tag}>{''.join(_element(*item) for item in value.items())}</{tag}>"
    return "" if value is None else f"<{tag}>{escape(str(value))}</{tag}>"


def as_r2(cases: Iterable[Case]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<ichicsr lang="en">\n'
    yield from (_element("safetyreport", _r2_fields(case)) + "\n" for case in cases)
    yield "</ichicsr>\n"


def _within(path: str, content: str) -> str:
    for tag in reversed(path.split("/")):
        content = f"<{tag}>{content}</{tag}>"
    return content


def _empty(tag: str, attribute: str, value: object, more: str = "") -> str:
    given = 'nullFlavor="UNK"' if value is None else f"{attribute}={quoteattr(str(value))}{more}"
    return f"<{tag} {given}/>"


def _r3_report(case: Case, codes: Mapping[str, str]) -> str:
    def observed(code: int, content: str) -> str:
        return _within("subjectOf2/observation", f'<code code="{code}"/>{content}')

    onset = _within("effectiveTime", _empty("low", "value", _day(case.event_date)))
    patient = _within("player1", _empty("administrativeGenderCode", "code", _SEXES[case.sex]))
    patient += observed(3, _empty("value", "value", case.age, ' unit="a"'))
    patient += "".join(observed(29, onset + _empty("value", "code", codes[e])) for e in case.events)
    drugs = roles = ""
    for number, (name, is_suspect) in enumerate(case.drugs):
        identity = f'<id root="drug-{number}"/>'
        product = _within("consumable/instanceOfKind/kindOfProduct/name", escape(name))
        drugs += _within("component/substanceAdministration", identity + product)
        role = f'<code code="20"/><value code="{1 if is_suspect else 2}"/>'
        role += _within("subject2/productUseReference", identity)
        roles += _within("component/causalityAssessment", role)
    patient += _within("subjectOf2/organizer", f'<code code="4"/>{drugs}')
    reporter = _within("asQualifiedEntity", '<code code="1"/>')
    reporter += _within("asLocatedEntity/location", _empty("code", "code", case.country))
    person = "subjectOf2/controlActEvent/author/assignedEntity/assignedPerson"
    report = (
        f'<id root="2.16.840.1.113883.3.989.2.1.3.1" extension="{case.case_id}"/>'
        + _within("effectiveTime", _empty("low", "value", _day(case.received)))
        + _empty("availabilityTime", "value", _day(case.received))
        + _within(
            "component/adverseEventAssessment", _within("subject1/primaryRole", patient) + roles
        )
        + _within(f"outboundRelationship/relatedInvestigation/{person}", reporter)
    )
    return _within("PORR_IN049016UV/controlActProcess/subject/investigationEvent", report)


def as_r3(cases: Iterable[Case], codes: Mapping[str, str]) -> Iterator[str]:
    """R3 has no names of events, so this takes each one's code."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<MCCI_IN200100UV01 xmlns="urn:hl7-org:v3">\n'
    yield from (_r3_report(case, codes) + "\n" for case in cases)
    yield "</MCCI_IN200100UV01>\n"
