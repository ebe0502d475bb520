"""Finds drugs, products, groups and events by a part of their name."""

from pvmart.pages import words
from pvmart.pages.answers import call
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
        details.append(
            f"all products, as “{row['matched']}”" if side == "drug" else f"“{row['matched']}”"
        )
    details.append(
        ", ".join(
            "health records" if each.startswith(RECORDS) else each for each in row["datasets"]
        )
    )
    view = View(side, product=product).but(**{side: name})
    return {
        "name": product or name,
        "side": side,
        "value": name,
        "detail": " · ".join(details),
        "address": view.address,
    }


def search_page(source: Source, view: View) -> Page:
    found = suggestions(source, view.item, 50)
    lead = (
        f"{words.counted(len(found), 'name')} like "
        f"“{view.item}”{', or more' if len(found) == 50 else ''}."
    )
    lead = lead if found else f"No drug, product, group or event is like “{view.item}”."
    return Page(
        "Search",
        [Section("", lead, [Custom(kind="found", content={"found": found})] if found else [])],
    )
