from pvmart.drugs.names import DrugNames
from pvmart.engine import fetch, result
from pvmart.notes.lexicon import LEXICON, build_lexicon


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    if not fetch(dbt.ref("int_notes").limit(1)).num_rows:
        return result(session, LEXICON.empty_table())
    lexicon = build_lexicon(
        fetch(dbt.ref("note_terms")),
        fetch(dbt.ref("stg_notes__terms")),
        DrugNames(
            fetch(dbt.ref("core_spellings").filter("substances is not null")),
            fetch(dbt.ref("stg_definitions__drug_synonyms")),
            fetch(dbt.ref("ingredient_spellings")),
        ),
        fetch(dbt.ref("note_triggers")),
        fetch(dbt.ref("bleeding_site_words")),
    )
    return result(session, lexicon)
