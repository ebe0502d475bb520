from pvmart.engine import fetch, map_batches
from pvmart.notes.results import ModelsInUse


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    models = ModelsInUse(fetch(dbt.ref("int_note_classifiers")))
    return map_batches(dbt.ref("int_note_vectors"), models.predict, batch_rows=5_000)
