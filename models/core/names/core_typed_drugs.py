from pvmart.drugs.names import DrugNames
from pvmart.drugs.tables import refuse_combinations, typed_drugs
from pvmart.engine import fetch, result


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    names = DrugNames(
        fetch(dbt.ref("core_spellings").filter("substances is not null")),
        fetch(dbt.ref("stg_definitions__drug_synonyms")),
        fetch(dbt.ref("ingredient_spellings")),
    )
    groups = fetch(dbt.ref("stg_definitions__groups"))
    watchlist = fetch(dbt.ref("stg_definitions__watchlist"))
    typed = [
        groups["drug_name"],
        fetch(dbt.ref("stg_review__decisions"))["drug_name"],
        fetch(dbt.ref("stg_review__labels").select("label_name").distinct())["label_name"],
        watchlist["drug_name"],
        watchlist["comparator_name"],
        fetch(dbt.ref("stg_definitions__studies"))["drug_name"],
        fetch(dbt.ref("stg_definitions__controls"))["drug_name"],
    ]
    in_data = fetch(dbt.ref("core_drug_names").filter("source != 'as written'"))["ingredient"]
    drugs = typed_drugs(typed, in_data, names, dbt.config.meta_get("map_drug_names"))
    refuse_combinations(groups, drugs)
    return result(session, drugs)
