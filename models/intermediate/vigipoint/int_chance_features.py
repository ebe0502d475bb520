from pvmart.engine import fetch, result
from pvmart.vigipoint.chance import score_permutations
from pvmart.vigipoint.scores import Rule


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    scores = score_permutations(
        fetch(dbt.ref("int_comparisons")),
        fetch(dbt.ref("int_study_clauses")),
        dbt.ref("int_features"),
        dbt.ref("core_cases").filter("exclusion is null"),
        dbt.ref("int_report_sets"),
        dbt.ref("int_report_features"),
        Rule(dbt.config.meta_get("level"), dbt.config.meta_get("threshold")),
        n_permutations=dbt.config.meta_get("permutations"),
        seed=dbt.config.meta_get("seed"),
    )
    return result(session, scores)
