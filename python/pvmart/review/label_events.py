"""Gathers the events on each drug's label, from lists, text and OnSIDES."""

import pyarrow as pa

from pvmart.review.reactions import ReactionFinder
from pvmart.rows import grouped

_COLUMNS = ("drug", "event", "source", "section", "sentence", "label_name")
LABEL_EVENTS = pa.schema([(name, pa.string()) for name in _COLUMNS])


def label_events(known: pa.Table, typed_drugs: pa.Table, events: pa.Table) -> pa.Table:
    """Takes the rows of `stg_review__labels` and `core_typed_drugs`, and the reports' events."""
    kinds = grouped(known.to_pylist(), "kind")
    drugs = {row["name"]: row["combination"] for row in typed_drugs.to_pylist()}
    labels = [*kinds["listed"], *kinds["text"], *kinds["onsides"]]
    if not labels:
        return LABEL_EVENTS.empty_table()
    for row in labels:
        row["drug"] = drugs.get(row["label_name"], row["label_name"])
    concepts = events.to_pylist()
    terms = {row["name"]: row["label"] for row in concepts if row["level"] == "reported"}
    finder = ReactionFinder(terms, {row["text"]: row["event"] for row in kinds["lower term"]})

    # OnSIDES pools many countries' labels, and would pass off an event as on the user's own.
    own = {row["drug"] for row in (*kinds["listed"], *kinds["text"])}
    pooled = [row for row in kinds["onsides"] if row["drug"] not in own]
    # Lists are often in a label's own words, or in MedDRA's lower terms.
    names = {row["event"] for row in (*kinds["listed"], *pooled)}
    meant = finder.named(sorted(names - {row["label"] for row in concepts}))
    # In OnSIDES, a name is a term even where a group has it too.
    as_terms = meant | {name: [terms[name]] for name in names & terms.keys()}
    rows = [
        row | {"event": event}
        for listed, meanings in ((kinds["listed"], meant), (pooled, as_terms))
        for row in listed
        for event in meanings.get(row["event"]) or [row["event"]]
    ]

    sections = sorted(kinds["text"], key=lambda r: (r["source"], r["section"] or "~", r["text"]))
    if sections:
        rows += [
            sections[number] | {"event": event, "sentence": sentence}
            for number, event, sentence in finder.find([row["text"] for row in sections])
        ]
    rows.sort(key=lambda row: row["section"] or "~")
    by_event = grouped(rows, "drug", "event", "source", "label_name")
    return pa.Table.from_pylist([by_event[key][0] for key in sorted(by_event)], LABEL_EVENTS)
