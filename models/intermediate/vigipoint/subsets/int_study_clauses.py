from pvmart.engine import fetch, result
from pvmart.vigipoint.clauses import resolve_studies


def model(dbt, session):
    clauses = resolve_studies(
        fetch(dbt.ref("stg_studies")),
        fetch(dbt.ref("int_features")),
        fetch(dbt.ref("int_study_terms")),
        fetch(dbt.ref("int_study_ids")),
        adjust_for=dbt.config.meta_get("adjust_for"),
    )
    return result(session, clauses)
