from pvmart.engine import fetch, result
from pvmart.roc.tables import trace_curves


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    return result(session, trace_curves(fetch(dbt.ref("int_roc_items"))))
