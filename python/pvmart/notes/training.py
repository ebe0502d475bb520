"""Decides which models score the notes: newly trained ones, saved ones, or the rule alone."""

import hashlib
import json
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from pvmart.errors import InputError
from pvmart.notes.saved import FOLDER, Saved, read_saved, save
from pvmart.notes.settings import RULE, Settings

# Of each label, among the training notes.
MIN_PATIENTS = 5
MAX_LABELLED_NOTES = 20_000
# Raise this when training changes, so that the same labels are learnt again.
_METHOD_VERSION = 1
_CHOICE = pa.schema([(name, pa.string()) for name in ("status", "file", "models")])


def choose_models(
    labelled: pa.Table, inputs: dict, settings: Settings, pinned_file: str | None
) -> pa.Table:
    """One row: the models as JSON, their file, and a sentence on why they are in use.

    Takes the rows of `int_training_notes`, and `inputs`: the data_folder, and is_synthetic.
    """
    if labelled.num_rows > MAX_LABELLED_NOTES:
        raise InputError(
            f"More than {MAX_LABELLED_NOTES:,} notes have a label, which is the limit for "
            "training. Blank the labels of the oldest."
        )
    is_demo = inputs["is_synthetic"]
    folder = Path(inputs["data_folder"]) if inputs["data_folder"] else None
    if is_demo:
        settings = replace(settings, n_folds=3, n_seeds=1, n_trees=10)
    saved = {
        n: m for n, m in (read_saved(folder) if folder else {}).items() if not m["is_synthetic"]
    }
    labelled = labelled.sort_by("note_id")

    if pinned_file:
        if pinned_file not in saved:
            raise InputError(
                f"The var note_model_file names {pinned_file}, which is not among the models "
                f"in {FOLDER}/ that were trained on real notes."
            )
        return _choice(
            "The var note_model_file chose these models.", pinned_file, saved[pinned_file]
        )

    training = labelled.filter(~pc.field("is_test"))
    fingerprint = _fingerprint(labelled, settings)
    for file, models in saved.items():
        if models["fingerprint"] == fingerprint:
            return _choice(_trained_status(models), file, models)
    newest = next(reversed(saved), None)
    obstacle = _obstacle(training)
    if not obstacle and newest and saved[newest]["n_training_notes"] > 2 * training.num_rows:
        obstacle = "the saved models learnt from more than twice as many labelled notes"
    if obstacle:
        in_use = "The newest saved models score" if newest else "The rule screens"
        status = f"No model was trained, because {obstacle}. {in_use} the notes."
        if labelled.num_rows:
            print(status)
        return _choice(status, newest, saved[newest] if newest else None)

    models = _train(labelled, settings) | {"fingerprint": fingerprint, "is_synthetic": is_demo}
    status = _trained_status(models)
    try:
        return _choice(status, save(folder, models) if folder else None, models)
    except OSError as error:
        status += f" They could not be saved in {FOLDER}/: {error.strerror}."
        print(status)
        return _choice(status, None, models)


def _train(labelled: pa.Table, settings: Settings) -> Saved:
    # scikit-learn takes a second to import, which builds with no labels need not spend.
    from pvmart.notes.comparison import compare_models

    compared = compare_models(labelled, settings)
    training = labelled.filter(~pc.field("is_test"))
    # Labels from the queue alone say nothing of the notes that the rule passes over.
    has_seen_the_rest = training.filter(~pc.field("meets_rule")).num_rows >= MIN_PATIENTS
    return compared | {
        "default_model": compared["best_model"] if has_seen_the_rest else RULE,
        "trained_at": datetime.now(UTC).isoformat(),
        "n_training_notes": training.num_rows,
        "settings": asdict(settings),
    }


def _obstacle(training: pa.Table) -> str | None:
    n_negative, n_positive = (
        len(training.filter(pc.field("label") == label)["patient"].unique()) for label in (0, 1)
    )
    if not training.num_rows:
        return "no training note has a label"
    if not n_negative or not n_positive:
        return f"the training labels are of one class only: all are {int(bool(n_positive))}"
    if min(n_negative, n_positive) < MIN_PATIENTS:
        return (
            f"training needs notes from {MIN_PATIENTS} patients with each label, and has "
            f"{n_positive} with label 1 and {n_negative} with label 0"
        )
    return None


def _trained_status(models: Saved) -> str:
    trained = f"The models were trained on {models['n_training_notes']:,} labelled notes."
    if models["default_model"] == models.get("best_model"):
        return f"{trained} Cross-validation chose the default."
    return (
        f"{trained} The rule stays the default, because it flags nearly all of them. "
        "Label some notes that are not in the queue, too."
    )


def _fingerprint(labelled: pa.Table, settings: Settings) -> str:
    digest = hashlib.sha256(repr((_METHOD_VERSION, settings)).encode())
    for note in labelled.to_pylist():
        digest.update(repr(note | {"features": sorted(note["features"] or [])}).encode())
    return digest.hexdigest()


def _choice(status: str, file: str | None, models: Saved | None) -> pa.Table:
    row = {"status": status, "file": file and f"{FOLDER}/{file}", "models": json.dumps(models)}
    return pa.Table.from_pylist([row], _CHOICE)
