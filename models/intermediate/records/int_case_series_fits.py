from pvmart.engine import fetch, result
from pvmart.stats.case_series import fit_pairs


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    periods = fetch(dbt.ref("int_case_series_periods"))
    level = dbt.config.meta_get("confidence_level")
    return result(session, fit_pairs(periods, level, dbt.config.meta_get("min_reports")))
