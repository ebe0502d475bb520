from pvmart.engine import fetch, result
from pvmart.stats.net import net_scores


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    level = dbt.config.meta_get("confidence_level")
    shared, priors = fetch(dbt.ref("int_shared_signals")), fetch(dbt.ref("int_priors"))
    return result(session, net_scores(shared, priors, level))
