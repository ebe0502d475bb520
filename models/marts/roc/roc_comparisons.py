from pvmart.engine import fetch, result
from pvmart.roc.tables import Settings, compare


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    settings = Settings(
        confidence_level=dbt.config.meta_get("confidence_level"),
        fpr_limit=dbt.config.meta_get("roc_fpr_limit"),
        n_resamples=dbt.config.meta_get("roc_resamples"),
        seed=dbt.config.meta_get("roc_seed"),
    )
    return result(session, compare(fetch(dbt.ref("int_roc_items")), settings))
