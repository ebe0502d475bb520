from pvmart.drugs.names import DrugNames, add_ingredients, refuse_combinations
from pvmart.engine import fetch, result


def model(dbt, session):
    names = DrugNames(fetch(dbt.ref("int_drug_synonyms")), fetch(dbt.ref("ingredient_spellings")))
    defined = fetch(dbt.ref("int_defined_drug_names")).drop_null()
    drugs = add_ingredients(defined, names, dbt.config.meta_get("map_drug_names"))
    refuse_combinations(fetch(dbt.ref("int_group_members")), drugs)
    return result(session, drugs)
