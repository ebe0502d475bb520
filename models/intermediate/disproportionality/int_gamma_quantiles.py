from pvmart.engine import result
from pvmart.stats.gamma_table import quantile_pieces


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    return result(session, quantile_pieces())
