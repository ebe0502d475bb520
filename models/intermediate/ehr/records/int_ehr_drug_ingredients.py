from pvmart.drugs.names import DrugNames, add_ingredients
from pvmart.engine import fetch, result


def model(dbt, session):
    names = DrugNames(fetch(dbt.ref("int_drug_synonyms")), fetch(dbt.ref("ingredient_spellings")))
    spellings = fetch(dbt.ref("int_ehr_drug_spellings"))
    return result(session, add_ingredients(spellings, names, dbt.config.meta_get("map_drug_names")))
