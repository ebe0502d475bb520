from pvmart.disproportionality import fit_dataset_priors


def model(dbt, session):
    return fit_dataset_priors(session, dbt.ref("int_ehr_pairs"), dbt.ref("int_ehr_margins"))
