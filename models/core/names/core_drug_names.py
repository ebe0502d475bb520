from pvmart.drugs.names import DrugNames
from pvmart.drugs.tables import add_ingredients
from pvmart.engine import fetch, result


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    spellings = fetch(dbt.ref("core_spellings").filter("side = 'drug'"))
    synonyms = fetch(dbt.ref("stg_definitions__drug_synonyms"))
    names = DrugNames(spellings, synonyms, fetch(dbt.ref("ingredient_spellings")))
    return result(session, add_ingredients(spellings, names, dbt.config.meta_get("map_drug_names")))
