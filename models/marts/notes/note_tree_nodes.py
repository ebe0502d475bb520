from pvmart.engine import fetch, result
from pvmart.notes.results import ModelsInUse


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    return result(session, ModelsInUse(fetch(dbt.ref("int_note_classifiers"))).tree())
