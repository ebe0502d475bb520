from pvmart.engine import fetch, result
from pvmart.notes.results import ModelsInUse


def model(dbt, session):
    return result(session, ModelsInUse(fetch(dbt.ref("int_note_classifiers"))).scores())
