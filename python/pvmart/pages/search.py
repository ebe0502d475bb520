"""Finds drugs, products, groups and events by a part of their name."""

from pvmart.pages import words
from pvmart.pages.answers import Answer, call, literal
from pvmart.pages.parts import Custom, Page, Section
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.rows import Row

_LONGEST_TEXT = 200
_MOST_WORDS = 6
_JOINERS = ("and", "with", "on", "after", "+", "&")


def suggestions(source: Source, text: str, n: int) -> list[Row]:
    if not text:
        return []
    text = text[:_LONGEST_TEXT]
    names = _search(source, text, n)
    pairs = _pairs(source, text, n)
    found = list(map(_suggestion, names))
    # A name that holds all that was typed, such as `warfarin sodium`, comes before a pair.
    whole = [each for each, row in zip(found, names, strict=True) if text.lower() in row["matched"]]
    return ([*whole, *pairs] if pairs else found)[:n]


def _search(source: Source, text: str, n: int) -> Answer:
    return source.ask(f"from {call('search_names', text, n=n)}")


def _pairs(source: Source, text: str, n: int) -> list[Row]:
    """For a drug's whole name that stands before or after a part of an event's."""
    typed = text.split()
    rests = {}
    for cut in range(1, min(len(typed), _MOST_WORDS)):
        for name, rest in ((typed[:cut], typed[cut:]), (typed[-cut:], typed[:-cut])):
            rests[" ".join(name)] = " ".join(word for word in rest if word.lower() not in _JOINERS)
    drugs = source.ask(f"from {call('look_up', 'drug', list(rests))}").rows if rests else []
    drug = max(drugs, key=lambda row: len(row["typed"]), default=None)
    if not drug or not rests[drug["typed"]]:
        return []
    return [
        {
            "name": f"{drug['name']} and {event['name']}",
            "side": "pair",
            "detail": "a drug and an event",
            "address": View("pair", drug["typed"], event["name"]).address,
        }
        for event in _search(source, rests[drug["typed"]], n)
        if event["side"] == "event"
    ]


def _suggestion(row: Row) -> Row:
    side, name, product = row["side"], row["name"], row["product"] or ""
    kinds = {"reported": side, "group": f"group of {side}s", "product": f"product of {name}"}
    details: list = [kinds.get(row["level"], row["level"])]
    if row["matched"].lower() not in (name.lower(), product):
        details.append(f"for “{row['matched']}”")
    details.append(
        ", ".join(
            "health records" if each.startswith(words.RECORDS) else each for each in row["datasets"]
        )
    )
    # The same words may mean something else in another dataset.
    [first, *others] = row["datasets"]
    dataset = "" if others or first.startswith(words.RECORDS) else first
    view = View(side, product=product, dataset=dataset).but(**{side: name})
    return {
        "name": product or name,
        "side": side,
        "value": name,
        "detail": " · ".join(details),
        "address": view.address,
    }


def _reports(source: Source, text: str) -> list[Row]:
    found = source.ask(
        f"select dataset, report_id from reports where {literal(text)} in (report_id, case_id)"
    )
    return [
        {
            "name": row["report_id"],
            "detail": f"report · {row['dataset']}",
            "address": View("case", dataset=row["dataset"], item=row["report_id"]).address,
        }
        for row in found
    ]


def search_page(source: Source, view: View) -> Page:
    found = [*_reports(source, view.item), *suggestions(source, view.item, 50)]
    lead = (
        f"{words.counted(len(found), 'name')} like "
        f"“{view.item}”{', or more' if len(found) >= 50 else ''}."
    )
    lead = lead if found else f"No drug, product, group or event is like “{view.item}”."
    return Page(
        "Search",
        [Section("", lead, [Custom(kind="found", content={"found": found})] if found else [])],
    )
