from pvmart.engine import fetch, result
from pvmart.review.label_events import label_events


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    terms = dbt.ref("core_concepts").filter(
        "side = 'event' and level = 'reported' and dataset != 'ehr_records'"
    )
    events = label_events(
        fetch(dbt.ref("stg_review__labels")),
        fetch(dbt.ref("core_typed_drugs")),
        fetch(terms.select("name", "label")),
    )
    return result(session, events)
