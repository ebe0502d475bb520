from pvmart.engine import fetch, result, select
from pvmart.stats.propensity import COVARIATE_COLUMNS, ENTRY_COLUMNS, stratify_cohorts


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    entries = fetch(select(dbt.ref("int_cohort_entries"), ENTRY_COLUMNS))
    covariates = fetch(select(dbt.ref("int_cohort_covariates"), COVARIATE_COLUMNS))
    return result(session, stratify_cohorts(entries, covariates))
