from functools import partial

from pvmart.engine import map_batches
from pvmart.vigipoint.scores import Rule, add_scores


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    rule = Rule(dbt.config.meta_get("level"), dbt.config.meta_get("threshold"))
    return map_batches(dbt.ref("int_key_feature_counts"), partial(add_scores, rule=rule))
