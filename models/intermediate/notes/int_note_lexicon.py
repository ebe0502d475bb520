from pvmart.drugs.names import DrugNames
from pvmart.engine import fetch, result
from pvmart.notes.groups import spelt_out
from pvmart.notes.lexicon import LEXICON, build_lexicon


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    if not fetch(dbt.ref("int_notes").limit(1)).num_rows:
        return result(session, LEXICON.empty_table())
    groups = fetch(dbt.ref("note_word_groups"))
    lexicon = build_lexicon(
        spelt_out(fetch(dbt.ref("note_terms")), groups),
        fetch(dbt.ref("stg_notes__terms")),
        DrugNames(
            fetch(dbt.ref("core_spellings").filter("substances is not null")),
            fetch(dbt.ref("stg_definitions__drug_synonyms")),
            fetch(dbt.ref("ingredient_spellings")),
        ),
        spelt_out(fetch(dbt.ref("note_triggers")), groups),
        fetch(dbt.ref("bleeding_site_words")),
    )
    return result(session, lexicon)
