from pvmart.engine import fetch, result
from pvmart.vigipoint.clauses import resolve_studies


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    clauses = resolve_studies(
        fetch(dbt.ref("stg_definitions__studies")),
        fetch(dbt.ref("int_features").filter("is_common")),
        fetch(dbt.ref("int_study_names")),
        adjust_for=dbt.config.meta_get("adjust_for"),
    )
    return result(session, clauses)
