from pvmart.drugs.names import DrugNames, add_ingredients
from pvmart.engine import fetch, result


def model(dbt, session):
    names = DrugNames(fetch(dbt.ref("int_drug_synonyms")), fetch(dbt.ref("ingredient_spellings")))
    spellings = fetch(dbt.ref("int_drug_spellings"))
    map_own_names = dbt.config.meta_get("map_drug_names")
    return result(session, add_ingredients(spellings, names, map_own_names))
