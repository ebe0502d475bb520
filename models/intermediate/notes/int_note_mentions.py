from pvmart.batches import map_in_processes
from pvmart.engine import fetch, map_batches
from pvmart.notes.groups import spelt_out
from pvmart.notes.mentions import MentionFinder
from pvmart.notes.triggers import with_own_triggers


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    own_triggers = fetch(dbt.ref("stg_notes__terms").filter("kind like '% trigger'"))
    triggers = spelt_out(fetch(dbt.ref("note_triggers")), fetch(dbt.ref("note_word_groups")))
    finder = MentionFinder(
        fetch(dbt.ref("int_note_lexicon")),
        with_own_triggers(triggers, own_triggers),
        fetch(dbt.ref("bleeding_site_words")),
    )
    return map_batches(dbt.ref("int_note_texts"), finder, batch_rows=2_000, spread=map_in_processes)
