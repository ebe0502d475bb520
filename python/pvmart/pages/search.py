"""Finds drugs, products, groups and events by a part of their name."""

from pvmart.pages import words
from pvmart.pages.answers import call, literal
from pvmart.pages.parts import Custom, Page, Section
from pvmart.pages.source import RECORDS, Source
from pvmart.pages.view import View
from pvmart.rows import Row

_LONGEST_TEXT = 200


def suggestions(source: Source, text: str, n: int) -> list[Row]:
    if not text:
        return []
    found = source.ask(f"from {call('search_names', text[:_LONGEST_TEXT], n=n)}")
    return list(map(_suggestion, found))


def _suggestion(row: Row) -> Row:
    side, name, product = row["side"], row["name"], row["product"] or ""
    kinds = {"reported": side, "group": f"group of {side}s", "product": f"product of {name}"}
    details: list = [kinds.get(row["level"], row["level"])]
    if row["matched"].lower() not in (name.lower(), product):
        details.append(f"includes “{row['matched']}”")
    details.append(
        ", ".join(
            "health records" if each.startswith(RECORDS) else each for each in row["datasets"]
        )
    )
    # The same words may mean something else in another dataset.
    [first, *others] = row["datasets"]
    dataset = "" if others or first.startswith(RECORDS) else first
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
