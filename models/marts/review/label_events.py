from pvmart.engine import fetch, result
from pvmart.review.label_events import label_events


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    events = dbt.ref("core_concepts").filter("side = 'event' and dataset != 'ehr_records'")
    labelled = label_events(
        fetch(dbt.ref("stg_review__labels")),
        fetch(dbt.ref("core_typed_drugs")),
        fetch(events.select("name", "label", "level")),
    )
    return result(session, labelled)
