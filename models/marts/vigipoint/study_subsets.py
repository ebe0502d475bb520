from pvmart.engine import fetch, result
from pvmart.vigipoint.comparisons import describe_comparisons


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    subsets = describe_comparisons(
        fetch(dbt.ref("int_comparisons")),
        fetch(dbt.ref("int_study_clauses")),
        fetch(dbt.ref("int_features").filter("is_common")),
    )
    return result(session, subsets)
