from pvmart.engine import fetch, result
from pvmart.stats.logistic import adjusted_odds_ratios


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    level = dbt.config.meta_get("confidence_level")
    return result(session, adjusted_odds_ratios(fetch(dbt.ref("int_regression_cells")), level))
