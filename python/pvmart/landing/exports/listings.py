"""Line listings, with one row a case: the FAERS dashboard's, and EudraVigilance's."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from pvmart.errors import InputError
from pvmart.landing.dates import parse_date
from pvmart.landing.exports.case import Case, Fields, yes_or_no
from pvmart.landing.files import InputFile
from pvmart.landing.header import MissingColumnsError
from pvmart.landing.layout import EXTRA, Column, Layout
from pvmart.landing.tables import read_rows

_BLANKS = ("", "-", "n/a", "not specified", "not available", "not reported", "unknown")
_REPORTERS = {"healthcare professional": "health professional"}
_PRIORITIES = {"expedited": "EXP", "non-expedited": "PER", "direct": "DIR"}


def _layout(needed: Fields, optional: Fields) -> Layout:
    columns = (
        Column(name, need="column" if name in needed else "nothing", aliases=(header,))
        for name, header in (needed | optional).items()
    )
    return Layout("listing", tuple(columns), trusts_quotes=True)


_DASHBOARD = _layout(
    {
        "report_id": "Case ID",
        "ingredients": "Suspect Product Active Ingredients",
        "reactions": "Reactions",
    },
    {
        "products": "Suspect Product Names",
        "concomitants": "Concomitant Product Names",
        "reasons": "Reason for Use",
        "serious": "Serious",
        "outcomes": "Outcomes",
        "sex": "Sex",
        "event_date": "Event Date",
        "date": "Initial FDA Received Date",
        "latest_date": "Latest FDA Received Date",
        "priority": "Case Priority",
        "age": "Patient Age",
        "weight": "Patient Weight",
        "sender": "Sender",
        "reporter": "Reporter Type",
        "country": "Country where Event occurred",
        "literature_reference": "Literature Reference",
    },
)
_DRUG_PARTS = "(Drug Char - Indication PT - Action taken - [Duration - Dose - Route])"
_EUDRAVIGILANCE = _layout(
    {
        "report_id": "EU Local Number",
        "reactions": "Reaction List PT (Duration - Outcome - Seriousness Criteria)",
        "suspects": f"Suspect/interacting Drug List {_DRUG_PARTS}",
    },
    {
        "concomitants": f"Concomitant/Not Administered Drug List {_DRUG_PARTS}",
        "report_type": "Report Type",
        "date": "EV Gateway Receipt Date",
        "reporter": "Primary Source Qualification",
        "region": "Primary Source Country for Regulatory Purposes",
        "literature_reference": "Literature Reference",
        "age_band": "Patient Age Group",
        "sex": "Patient Sex",
    },
)
_EV_ITEMS = re.compile(r",?\s*(?:<BR\s*/?>\s*)+|(?<=\)),?\s*\n\s*", re.IGNORECASE)
_EV_REACTION = re.compile(r"(.+) \(([^()]*?) - ([^()]*?) -([^()]*)\)", re.DOTALL)
_EV_DRUG = re.compile(r"(.*?) ?\((S|I|C|N|NA|DN|n/a) - (.*?) - (.*)\)", re.DOTALL)
_EV_NAME = re.compile(r"(.*?) ?\[(.*)\]", re.DOTALL)
_EV_DOSAGE = re.compile(r"\[[^\[\]]*? - ([^\[\]]*?) - ([^\[\]]*?)(?: - More in ICSR)?\]")
_EV_OUTCOMES = {
    "fatal": "death",
    "life_threatening": "life threatening",
    "hospitalized": "hospitalisation",
    "disabling": "disabling",
}
_MAX_ITEM_LENGTH = 5_000
_DASHBOARD_OUTCOMES = dict(
    zip(_EV_OUTCOMES, ("died", "life threatening", "hospitalized", "disabled"), strict=True)
)


def read_listing(file: InputFile, own: Layout) -> Iterator[tuple[int, Case]]:
    """Gives each case with its line. Raises `MissingColumnsError` if the file is neither kind."""
    try:
        yield from _read(file, replace(_DASHBOARD, encoding=own.encoding), _from_dashboard)
    except MissingColumnsError:
        yield from _read(file, replace(_EUDRAVIGILANCE, encoding=own.encoding), _from_ev)


def _read(
    file: InputFile, layout: Layout, as_case: Callable[[Fields], Case]
) -> Iterator[tuple[int, Case]]:
    blank = {column.name: "" for column in layout.columns}
    for rows in read_rows(file, layout):
        for line, reason in rows.rejected:
            if reason != "repeats the header":
                raise InputError(f"{file.label}: line {line} {reason}.")
        for line, row in zip(rows.lines.tolist(), rows.table.to_pylist(), strict=True):
            try:
                yield line, as_case(blank | {name: _known(text) for name, text in row.items()})
            except ValueError as error:
                raise InputError(f"{file.label}: line {line} has {error}.") from None


def _known(text: str) -> str:
    return "" if text.strip().strip("[]").lower() in _BLANKS else text.strip()


def _shared_fields(row: Fields) -> Fields:
    reporter = row["reporter"].lower()
    copied = {name: row[name] for name in ("report_id", "date", "sex", "literature_reference")}
    return copied | {"reporter": _REPORTERS.get(reporter, reporter)}


def _sortable(text: str) -> str:
    """A date that orders versions. One that could be day or month first orders nothing."""
    readings = {parse_date(text, order.__str__) for order in ("dmy", "mdy")} - {None}
    day = readings.pop() if len(readings) == 1 else None
    return f"{day[0]:%Y%m%d}" if day else "0" * 8


def _from_dashboard(row: Fields) -> Case:
    def items(name: str) -> list[str]:
        return [item for item in map(_known, row[name].split(";")) if item]

    # The lists are in no common order, so a product or a reason is tied only to a lone ingredient.
    ingredients, products = items("ingredients"), items("products")
    is_alone = len(ingredients) == 1
    reasons = items("reasons") if is_alone and not items("concomitants") else []
    drugs = [
        {"drug": name, "substances": substances, "role": "PS", "indication": reason}
        for substances in ingredients or [""]
        for name in (products if len(ingredients) < 2 and products else [substances])
        for reason in reasons or [""]
    ]
    drugs += [{"drug": name, "role": "C"} for name in items("concomitants")]
    outcomes = row["outcomes"].lower()
    fields = _shared_fields(row) | {
        **{name: row[name] for name in ("serious", "event_date", "age", "sender", "country")},
        **{n: yes_or_no(word in outcomes) for n, word in _DASHBOARD_OUTCOMES.items()},
        "date": row["date"] or row["latest_date"],
        "weight_kg": row["weight"],
        "report_type": _PRIORITIES.get(row["priority"].lower(), row["priority"]),
    }
    return Case(fields, drugs, items("reactions"), (_sortable(row["latest_date"]),))


def _from_ev(row: Fields) -> Case:
    reactions = _ev_items(row["reactions"], _EV_REACTION, "reaction")
    criteria = " ".join(reaction[4] for reaction in reactions).lower()
    criteria += " death" * any(reaction[3] == "Fatal" for reaction in reactions)
    fields = _shared_fields(row) | {
        **{name: yes_or_no(word in criteria) for name, word in _EV_OUTCOMES.items()},
        "serious": yes_or_no(criteria.strip()),
        "report_type": row["report_type"].lower(),
        "country": "EU" if row["region"] == "European Economic Area" else "",
        f"{EXTRA}age_band": row["age_band"],
    }
    drugs = [
        use
        for column, roles in [
            ("suspects", {"I": "I", "": "PS"}),
            ("concomitants", {"C": "C", "n/a": "C", "": "DN"}),
        ]
        for drug in _ev_items(row[column], _EV_DRUG, "drug")
        for use in _ev_uses(drug, roles.get(drug[2], roles[""]))
    ]
    return Case(fields, drugs, [reaction[1] for reaction in reactions], (_sortable(row["date"]),))


def _ev_items(cell: str, pattern: re.Pattern[str], kind: str) -> list[re.Match[str]]:
    matches = []
    for item in filter(None, _EV_ITEMS.split(cell)):
        if len(item) > _MAX_ITEM_LENGTH or not (match := pattern.fullmatch(item.strip(" ,"))):
            raise ValueError(f"a {kind} that is not written as EudraVigilance writes them")
        matches.append(match)
    return matches


def _ev_uses(drug: re.Match[str], role: str) -> list[Fields]:
    named = _EV_NAME.fullmatch(drug[1])
    product, listed = named.groups() if named else (drug[1], "")
    substances = "\\".join(dict.fromkeys(filter(None, map(_known, listed.split(", ")))))
    use = {"drug": product or substances, "substances": substances, "role": role}
    return [
        use | {"indication": _known(drug[3]), "dose": _known(dose), "route": _known(route)}
        for dose, route in _EV_DOSAGE.findall(drug[4]) or [("", "")]
    ]
