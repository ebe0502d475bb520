from pvmart.engine import fetch, result
from pvmart.vigipoint.comparisons import check_comparisons


def model(dbt, session):
    comparisons = check_comparisons(
        fetch(dbt.ref("int_drawn_comparisons")),
        fetch(dbt.ref("int_study_clauses")),
        fetch(dbt.ref("int_features")),
    )
    return result(session, comparisons)
