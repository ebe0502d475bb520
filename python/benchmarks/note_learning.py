"""Whether labels ever cost the queue true bleeds that the rule finds, across seeds and sizes."""

import io
from contextlib import redirect_stdout

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.harness import time_dbt
from benchmarks.notes import notes_folder
from pvmart.notes.results import ModelsInUse
from pvmart.notes.settings import Settings
from pvmart.notes.training import choose_models

N_NOTES, SIZES, SEEDS, TARGET, THRESHOLD = 1_500, (10, 40, 100, 200), range(10), 0.95, 0.5


def _labelled_notes() -> pa.Table:
    folder = notes_folder(N_NOTES, is_labelled=True)
    time_dbt(folder, "run", "--select", "+int_training_notes")
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as connection:
        return connection.sql(
            "select notes.*, rule_score from main_work.int_training_notes as notes "
            "join main_work.int_note_vectors using (note_id) order by note_id"
        ).to_arrow_table()


def _kept(notes: pa.Table, size: int, seed: int) -> float | None:
    """The share of the rule's unlabelled bleeds that stay queued. None if the model only ranks."""
    found = notes["meets_rule"].to_numpy()
    # Reviewers mostly label the queue.
    weights = np.where(found, 4, 1)
    picked = np.random.default_rng(seed).choice(len(found), size, False, weights / weights.sum())
    settings = Settings(n_folds=5, n_seeds=1, n_trees=20, seed=seed, level=0.95)
    inputs = {"data_folder": "", "is_synthetic": False}
    with redirect_stdout(io.StringIO()):
        models = ModelsInUse(choose_models(notes.take(picked), inputs, settings, None, TARGET))
    if models.cutoff is None:
        return None
    bleeds = np.setdiff1d(np.flatnonzero(found & (notes["label"].to_numpy() == 1)), picked)
    scores = models.predict(notes.take(bleeds)).filter(pc.field("is_default_model"))
    return float(np.mean(scores["probability"].to_numpy() >= min(models.cutoff, THRESHOLD)))


def run() -> None:
    notes = _labelled_notes()
    for size in SIZES:
        shares = [share for seed in SEEDS if (share := _kept(notes, size, seed)) is not None]
        print(
            f"{size:4} labels: a model decides in {len(shares)} of {len(SEEDS)} runs, "
            f"and at least {min(shares, default=1):.1%} of the rule's bleeds stay",
            flush=True,
        )
