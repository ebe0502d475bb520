from pvmart.engine import fetch, result
from pvmart.notes.settings import Settings
from pvmart.notes.training import choose_models


def model(dbt, session):
    settings = Settings(
        n_folds=dbt.config.meta_get("note_folds"),
        n_seeds=dbt.config.meta_get("note_selection_seeds"),
        n_trees=dbt.config.meta_get("note_forest_trees"),
        seed=dbt.config.meta_get("note_seed"),
        level=dbt.config.meta_get("confidence_level"),
    )
    [inputs] = fetch(dbt.ref("input_settings")).to_pylist()
    labelled = fetch(dbt.ref("int_training_notes"))
    pinned_file = dbt.config.meta_get("note_model_file")
    return result(session, choose_models(labelled, inputs, settings, pinned_file))
