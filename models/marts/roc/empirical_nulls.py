from pvmart.engine import fetch, result
from pvmart.stats.calibration import empirical_nulls


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    levels = dbt.config.meta_get("confidence_level"), dbt.config.meta_get("ebgm_level")
    return result(session, empirical_nulls(fetch(dbt.ref("int_controls")), *levels))
