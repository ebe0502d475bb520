from pvmart.engine import result
from pvmart.stats.gamma_table import quantile_pieces


def model(dbt, session):
    return result(session, quantile_pieces())
