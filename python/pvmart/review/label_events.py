"""Gathers the events on each drug's label, from lists, text and OnSIDES."""

import pyarrow as pa

from pvmart.review.reactions import ReactionFinder
from pvmart.rows import grouped

_COLUMNS = ("drug", "event", "source", "section", "sentence", "label_name")
LABEL_EVENTS = pa.schema([(name, pa.string()) for name in _COLUMNS])


def label_events(known: pa.Table, typed_drugs: pa.Table, terms: pa.Table) -> pa.Table:
    """Takes the rows of `stg_review__labels` and `core_typed_drugs`, and the reported terms."""
    kinds = grouped(known.to_pylist(), "kind")
    drugs = {row["name"]: row["combination"] for row in typed_drugs.to_pylist()}
    for kind in ("listed", "text", "onsides"):
        for row in kinds[kind]:
            row["drug"] = drugs.get(row["label_name"], row["label_name"])

    rows = list(kinds["listed"])
    if sections := sorted(
        kinds["text"], key=lambda r: (r["source"], r["section"] or "~", r["text"])
    ):
        finder = ReactionFinder(
            {row["name"]: row["label"] for row in terms.to_pylist()},
            {row["text"]: row["event"] for row in kinds["lower term"]},
        )
        rows += [
            sections[number] | {"event": event, "sentence": sentence}
            for number, event, sentence in finder.find([row["text"] for row in sections])
        ]
    # OnSIDES pools many countries' labels, and would pass off an event as on the user's own.
    own = {row["drug"] for row in (*kinds["listed"], *sections)}
    rows += [row for row in kinds["onsides"] if row["drug"] not in own]
    by_event = grouped(rows, "drug", "event", "source", "label_name")
    return pa.Table.from_pylist([by_event[key][0] for key in sorted(by_event)], LABEL_EVENTS)
