from pvmart.disproportionality import score_pairs


def model(dbt, session):
    return score_pairs(
        dbt.ref("int_ehr_group_pairs"),
        dbt.ref("int_ehr_group_margins"),
        dbt.ref("int_ehr_priors"),
        ic_level=dbt.config.meta_get("confidence_level"),
        ebgm_level=dbt.config.meta_get("ebgm_level"),
    )
