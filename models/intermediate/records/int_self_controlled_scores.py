from functools import partial

from pvmart.engine import map_batches
from pvmart.stats.self_controlled import add_ic_delta


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    level = dbt.config.meta_get("confidence_level")
    return map_batches(dbt.ref("int_self_controlled_counts"), partial(add_ic_delta, level=level))
