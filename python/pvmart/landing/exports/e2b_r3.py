"""A report in E2B(R3), where an element's meaning is given by a code inside it."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Any

from lxml import etree

from pvmart.landing.exports.case import Case, Fields, yes_or_no
from pvmart.landing.exports.codes import (
    R3_ROUTES,
    REPORT_TYPES,
    REPORTERS,
    SEXES,
    earliest,
    route_name,
)

NAMESPACE = "urn:hl7-org:v3"
_CASE_ID = "2.16.840.1.113883.3.989.2.1.3.1"
_R2_ROUTES = "2.16.840.1.113883.3.989.2.1.1.14"
_OUTCOMES = {"fatal": "34", "life_threatening": "21", "hospitalized": "33", "disabling": "35"}
# With a birth defect, and another medically important condition.
_SERIOUS = {*_OUTCOMES.values(), "12", "26"}
_PERSON = "relatedInvestigation/subjectOf2/controlActEvent/author/assignedEntity/assignedPerson"
_LITERATURE = "reference/document/bibliographicDesignationText/text()"
_PRODUCT = "consumable/instanceOfKind/kindOfProduct"

Element = Any


def read_r3(message: Element) -> Case:
    events = _all(message, "controlActProcess/subject/investigationEvent")
    if not events:
        return Case({"report_id": ""})
    case = events[0]
    assessment = "component/adverseEventAssessment"
    patient = next(iter(_all(case, f"{assessment}/subject1/primaryRole")), etree.Element("none"))
    reactions = _all(patient, "subjectOf2/observation[code/@code='29']")
    criteria = {
        code
        for reaction in reactions
        for code in _all(
            reaction, "outboundRelationship2/observation[value/@value='true']/code/@code"
        )
    }
    outcome = "outboundRelationship2/observation[code/@code='27']/value/@code"
    if any(_text(reaction, outcome) == "5" for reaction in reactions):
        criteria.add(_OUTCOMES["fatal"])
    roles = defaultdict(str)
    for each in _all(case, f"{assessment}/component/causalityAssessment[code/@code='20']"):
        roles[_identity(each, "subject2/productUseReference/id")] = _text(each, "value/@code")

    def of_source(path: str) -> str:
        first = f"outboundRelationship[priorityNumber/@value='1']/{_PERSON}/{path}"
        return _text(case, first, f"outboundRelationship/{_PERSON}/{path}")

    def characteristic(code: str) -> str:
        path = f"subjectOf2/investigationCharacteristic[code/@code='{code}']/value/@code"
        return _text(case, path)

    sender = "subjectOf1/controlActEvent/author/assignedEntity/representedOrganization"
    fields = {
        "report_id": _text(case, f"id[@root='{_CASE_ID}']/@extension"),
        # The code 2 is an amendment, which is a version like any other.
        "nullified": yes_or_no(characteristic("3") == "1"),
        "date": _day(_text(case, "effectiveTime/low/@value", "availabilityTime/@value")),
        "event_date": earliest([_start(reaction) for reaction in reactions]),
        "age": _quantity(patient, "subjectOf2/observation[code/@code='3']/value"),
        "birth_date": _day(_text(patient, "player1/birthTime/@value")),
        "sex": SEXES.get(_text(patient, "player1/administrativeGenderCode/@code"), ""),
        "weight_kg": _text(patient, "subjectOf2/observation[code/@code='7']/value/@value"),
        "country": of_source("asLocatedEntity/location/code/@code"),
        "reporter": REPORTERS.get(of_source("asQualifiedEntity/code/@code"), ""),
        "report_type": REPORT_TYPES.get(characteristic("1"), ""),
        "sender": _text(
            case,
            f"{sender}/assignedEntity/representedOrganization/name/text()",
            f"{sender}/name/text()",
        ),
        "literature_reference": _text(case, _LITERATURE),
        "serious": yes_or_no(criteria & _SERIOUS),
        "narrative": _text(case, "text/text()"),
        **{name: yes_or_no(code in criteria) for name, code in _OUTCOMES.items()},
    }
    drugs = _all(patient, "subjectOf2/organizer[code/@code='4']/component/substanceAdministration")
    sent = _text(message, "controlActProcess/effectiveTime/@value", "creationTime/@value")
    return Case(
        fields,
        [use for drug in drugs for use in _uses(drug, roles[_identity(drug, "id")])],
        [_term(reaction) for reaction in reactions],
        (
            _day(_text(case, "availabilityTime/@value") or fields["date"]).ljust(8, "0"),
            "0" * 6,
            re.split(r"\D", sent)[0].ljust(14, "0"),
        ),
    )


def _uses(drug: Element, role: str) -> list[Fields]:
    """One row for each of the drug's dosages and indications."""
    names = _all(drug, f"{_PRODUCT}/ingredient/ingredientSubstance/name/text()")
    substances = "\\".join(name.strip() for name in names if name.strip())
    recurred = _all(drug, "outboundRelationship2/observation[code/@code='31']/value/@code")
    product = {
        "drug": _text(drug, f"{_PRODUCT}/name/text()") or substances,
        "substances": substances,
        "role": role,
        "rechallenge": "Y" if "1" in recurred else "N" if "2" in recurred else "",
    }
    dosages = list(map(_dosage, _all(drug, "outboundRelationship2/substanceAdministration")))
    indications = list(map(_term, _all(drug, "inboundRelationship/observation[code/@code='19']")))
    return [
        product | dosage | {"indication": indication}
        for dosage in dosages or [{}]
        for indication in indications or [""]
    ]


def _dosage(dosage: Element) -> Fields:
    return {
        # A code means the same in every language, so it outranks the sender's words.
        "route": R3_ROUTES.get(_text(dosage, "routeCode/@code"))
        or route_name(_text(dosage, f"routeCode[@codeSystem='{_R2_ROUTES}']/@code"))
        or _text(dosage, "routeCode/@displayName", "routeCode/originalText/text()"),
        "dose": _quantity(dosage, "doseQuantity") or _text(dosage, "text/text()"),
        "form": _text(
            dosage, f"{_PRODUCT}/formCode/originalText/text()", f"{_PRODUCT}/formCode/@displayName"
        ),
        "lot": _text(
            dosage, "consumable/instanceOfKind/productInstanceInstance/lotNumberText/text()"
        ),
        "start_date": _start(dosage),
    }


def _term(observation: Element) -> str:
    """A MedDRA code, or failing that the reporter's words."""
    return _text(observation, "value/@code", "value/originalText/text()")


def _start(element: Element) -> str:
    paths = ("effectiveTime/low/@value", "effectiveTime/comp/low/@value", "effectiveTime/@value")
    return _day(_text(element, *paths))


def _day(timestamp: str) -> str:
    return re.split(r"\D", timestamp)[0][:8]


def _quantity(element: Element, path: str) -> str:
    value = _text(element, f"{path}/@value")
    return value and f"{value} {_text(element, f'{path}/@unit')}"


def _identity(element: Element, path: str) -> tuple[str, str]:
    return _text(element, f"{path}/@root"), _text(element, f"{path}/@extension")


@lru_cache(256)
def _compiled(path: str) -> Any:
    """Paths are written without the namespace, which is on every element."""
    prefixed = re.sub(r"(^|[/\[])(?!text\()(?=[a-z])", r"\1v3:", path)
    return etree.XPath(prefixed, namespaces={"v3": NAMESPACE}, smart_strings=False, regexp=False)


def _all(element: Element, path: str) -> list[Any]:
    return _compiled(path)(element)


def _text(element: Element, *paths: str) -> str:
    """The first value at any of these paths."""
    for path in paths:
        for value in _all(element, path):
            if value.strip():
                return value.strip()
    return ""
