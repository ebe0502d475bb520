from functools import partial

from pvmart.engine import fetch, fetch_among, result, select
from pvmart.stats.propensity import COVARIATE_COLUMNS, ENTRY_COLUMNS, stratify_cohorts


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    entries = fetch(select(dbt.ref("int_cohort_entries"), ENTRY_COLUMNS))
    covariates = select(dbt.ref("int_cohort_covariates"), COVARIATE_COLUMNS)
    covariates_of = partial(fetch_among, covariates, "comparison_key")
    return result(session, stratify_cohorts(entries, covariates_of))
