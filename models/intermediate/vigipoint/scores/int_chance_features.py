from pvmart.engine import result
from pvmart.vigipoint.chance import count_chance_features
from pvmart.vigipoint.scores import Rule


def model(dbt, session):
    chance = count_chance_features(
        dbt.ref("int_comparisons"),
        dbt.ref("int_report_sets"),
        dbt.ref("int_key_feature_verdicts"),
        dbt.ref("int_report_features"),
        Rule(dbt.config.meta_get("level"), dbt.config.meta_get("threshold")),
        n_permutations=dbt.config.meta_get("permutations"),
        seed=dbt.config.meta_get("seed"),
    )
    return result(session, chance)
