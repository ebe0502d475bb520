from pvmart.engine import fetch, map_batches
from pvmart.notes.results import ModelsInUse


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    models = ModelsInUse(fetch(dbt.ref("int_note_classifiers")))
    notes, texts = dbt.ref("int_note_vectors"), dbt.ref("int_note_texts")
    if models.reads_words:
        notes = notes.join(texts, "note_id")
    return map_batches(notes, models.predict, batch_rows=5_000)
