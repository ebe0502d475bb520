"""Decides which models score the notes: newly trained ones, saved ones, or the rule alone."""

import hashlib
import json
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from pvmart.errors import InputError
from pvmart.notes.safety import bleeds_needed, safe_cutoff
from pvmart.notes.saved import FOLDER, Saved, read_saved, save
from pvmart.notes.settings import RULE, Settings

# Of each label, among the training notes.
MIN_PATIENTS = 5
MAX_LABELLED_NOTES = 20_000
# Raise this when training changes, so that the same labels are learnt again.
_METHOD_VERSION = 2
_CHOICE = pa.schema(
    [*((name, pa.string()) for name in ("status", "file", "models")), ("cutoff", pa.float64())]
)
_HIGHEST_TARGET = 0.999
# Why the models are in use, their file, and the models.
_Found = tuple[str, str | None, Saved | None]


def choose_models(
    labelled: pa.Table, inputs: dict, settings: Settings, pinned_file: str | None, target: float
) -> pa.Table:
    """One row: the models as JSON, their file, why they are in use, and any safe cutoff.

    Takes the rows of `int_training_notes`, and `inputs`: the data_folder, and is_synthetic.
    `target` is the share of the rule's true bleeds that must stay in the queue.
    """
    if not isinstance(target, int | float) or not 0.5 <= target <= 1:
        raise InputError("The var note_target_sensitivity must be a number from 0.5 to 1.")
    if inputs["is_synthetic"]:
        settings = replace(settings, n_folds=3, n_seeds=1, n_trees=10)
    labelled = labelled.sort_by("note_id")
    fingerprint = _fingerprint(labelled, settings)
    status, file, models = _find_models(labelled, inputs, settings, pinned_file, fingerprint)
    cutoff = None
    if models and models["default_model"] != RULE:
        cutoff, role = _role(models, fingerprint, target)
        status += f" {role}"
    if labelled.num_rows or models:
        print(status)
    row = {"status": status, "file": file and f"{FOLDER}/{file}", "models": json.dumps(models)}
    return pa.Table.from_pylist([row | {"cutoff": cutoff}], _CHOICE)


def _role(models: Saved, fingerprint: str, target: float) -> tuple[float | None, str]:
    only_ranks = "The rule decides what is queued, and the model only ranks it"
    if models["fingerprint"] != fingerprint:
        return None, f"{only_ranks}: it was not measured on these labels."
    if target > _HIGHEST_TARGET:
        return None, f"{only_ranks}, as note_target_sensitivity asks."
    scores = models["scores_of_bleeds"]
    cutoff = safe_cutoff(scores, target)
    if cutoff is None:
        return None, (
            f"{only_ranks}: a sensitivity of {target:g} can be shown with {bleeds_needed(target)} "
            f"patients whose queued bleed was confirmed, and training has {len(scores)}."
        )
    return cutoff, (
        f"The model decides what is queued: {len(scores)} confirmed bleeds show that it keeps "
        f"{target:g} of those that the rule finds."
    )


def _find_models(
    labelled: pa.Table, inputs: dict, settings: Settings, pinned_file: str | None, fingerprint: str
) -> _Found:
    if labelled.num_rows > MAX_LABELLED_NOTES:
        raise InputError(
            f"More than {MAX_LABELLED_NOTES:,} notes have a label, which is the limit for "
            "training. Blank the labels of the oldest."
        )
    is_demo = inputs["is_synthetic"]
    folder = Path(inputs["data_folder"]) if inputs["data_folder"] else None
    saved = {
        n: m for n, m in (read_saved(folder) if folder else {}).items() if not m["is_synthetic"]
    }

    if pinned_file:
        if pinned_file not in saved:
            raise InputError(
                f"The var note_model_file names {pinned_file}, which is not among the models "
                f"in {FOLDER}/ that were trained on real notes."
            )
        return "The var note_model_file chose these models.", pinned_file, saved[pinned_file]

    training = labelled.filter(~pc.field("is_test"))
    for file, models in saved.items():
        if models["fingerprint"] == fingerprint:
            return (_trained_status(models), file, models)
    newest = next(reversed(saved), None)
    obstacle = _obstacle(training)
    if not obstacle and newest and saved[newest]["n_training_notes"] > 2 * training.num_rows:
        obstacle = "the saved models learnt from more than twice as many labelled notes"
    if obstacle:
        in_use = "The newest saved models score" if newest else "The rule screens"
        status = f"No model was trained, because {obstacle}. {in_use} the notes."
        return (status, newest, saved[newest] if newest else None)

    models = _train(labelled, settings) | {"fingerprint": fingerprint, "is_synthetic": is_demo}
    status = _trained_status(models)
    try:
        return (status, save(folder, models) if folder else None, models)
    except OSError as error:
        status += f" They could not be saved in {FOLDER}/: {error.strerror}."
        return (status, None, models)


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
