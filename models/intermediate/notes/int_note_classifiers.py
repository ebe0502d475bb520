from pvmart.engine import fetch, result
from pvmart.notes.settings import Settings
from pvmart.notes.training import choose_models


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    settings = Settings(
        n_folds=dbt.config.meta_get("note_folds"),
        n_seeds=dbt.config.meta_get("note_selection_seeds"),
        n_trees=dbt.config.meta_get("note_forest_trees"),
        seed=dbt.config.meta_get("note_seed"),
        level=dbt.config.meta_get("confidence_level"),
    )
    data_folder = dbt.config.meta_get("data_folder")
    is_synthetic = not (data_folder or dbt.config.meta_get("has_input_tables"))
    inputs = {"data_folder": data_folder, "is_synthetic": is_synthetic}
    labelled = fetch(dbt.ref("int_training_notes"))
    pinned_file = dbt.config.meta_get("note_model_file")
    target = dbt.config.meta_get("note_target_sensitivity")
    return result(session, choose_models(labelled, inputs, settings, pinned_file, target))
