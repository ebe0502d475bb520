from pvmart.disproportionality import score_pairs


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    return score_pairs(
        dbt.ref("int_report_pairs").union(dbt.ref("int_record_pairs")),
        dbt.ref("int_report_margins").union(dbt.ref("int_record_margins")),
        dbt.ref("int_priors"),
        ic_level=dbt.config.meta_get("confidence_level"),
        ebgm_level=dbt.config.meta_get("ebgm_level"),
    )
