from pvmart.disproportionality import fit_dataset_priors


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    return fit_dataset_priors(
        session,
        dbt.ref("int_report_pairs").union(dbt.ref("int_record_pairs")),
        dbt.ref("int_report_margins").union(dbt.ref("int_record_margins")),
    )
