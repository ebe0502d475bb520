from pvmart.engine import fetch, map_batches
from pvmart.notes.mentions import MentionFinder


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    finder = MentionFinder(
        fetch(dbt.ref("int_note_lexicon")),
        fetch(dbt.ref("note_triggers")),
        fetch(dbt.ref("bleeding_site_words")),
    )
    return map_batches(dbt.ref("int_note_texts"), finder, batch_rows=2_000)
