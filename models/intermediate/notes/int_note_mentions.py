from pvmart.engine import fetch, map_batches
from pvmart.notes.context import with_own_triggers
from pvmart.notes.mentions import MentionFinder


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    own_triggers = fetch(dbt.ref("stg_notes__terms").filter("kind like '% trigger'"))
    finder = MentionFinder(
        fetch(dbt.ref("int_note_lexicon")),
        with_own_triggers(fetch(dbt.ref("note_triggers")), own_triggers),
        fetch(dbt.ref("bleeding_site_words")),
    )
    return map_batches(dbt.ref("int_note_texts"), finder, batch_rows=2_000)
