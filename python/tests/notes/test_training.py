"""Training, saving and measuring the classifiers, without dbt."""

import json
from random import Random

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from scipy import sparse
from scipy.stats import beta
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from pvmart.errors import InputError
from pvmart.notes.dataset import Labelled
from pvmart.notes.metrics import measure
from pvmart.notes.results import ModelsInUse
from pvmart.notes.safety import safe_cutoff
from pvmart.notes.settings import Settings
from pvmart.notes.stored import predict
from pvmart.notes.training import choose_models
from pvmart.notes.tree_export import tree_sql
from pvmart.notes.trees import fit_forest, pruned_errors

LIGHT = Settings(n_folds=3, n_seeds=1, n_trees=10, seed=1, level=0.95)
CLASSES = ["class: anticoagulant", "class: antithrombotic"]


def labelled(n=150, label=lambda is_case, rng: is_case):
    """Cases bleed on warfarin. Every note also has 15 of 400 findings that mean nothing."""
    rng, rows = Random(0), []
    for i in range(n):
        bleeds, takes = rng.random() < 0.6, rng.random() < 0.6
        features = [f"finding: it's {j}" for j in rng.sample(range(400), 15)]
        features += ["site: any"] * bleeds + ["drug: warfarin", *CLASSES] * takes
        rows.append(
            {"note_id": f"n{i:04}", "patient": f"p{i // 2}", "is_test": i >= 0.8 * n}
            | {"label": int(label(bleeds and takes, rng)), "features": features}
            | {"meets_rule": bleeds and takes, "text": "confidential words"}
        )
    return pa.Table.from_pylist(rows)


def choose(notes, folder=None, pinned=None, is_synthetic=False, target=0.95):
    inputs = {"data_folder": str(folder or ""), "is_synthetic": is_synthetic}
    return ModelsInUse(choose_models(notes, inputs, LIGHT, pinned, target))


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    models = choose(labelled(), folder)
    return folder, models, (folder / models.choice["file"]).read_text()


def test_models_trained_on_warfarin_find_an_apixaban_bleed(trained):
    features = [["site: any", "drug: apixaban", *CLASSES], ["site: any"], None]
    notes = pa.table(
        {
            "note_id": list("abc"),
            "features": features,
            "rule_score": [0.9, 0.1, 0],
            "text": ["", "", None],
        }
    )
    scores = trained[1].predict(notes).to_pandas()
    assert scores.model.nunique() == 5
    assert set(scores[scores.probability > 0.5].groupby("model").note_id.sum().items()) == {
        (model, "a") for model in scores.model
    }


def test_shuffled_labels_score_near_chance():
    scores = choose(labelled(600, lambda _, rng: rng.random() < 0.4)).scores().to_pandas()
    validation = scores[scores.evaluation == "cross_validation"]
    assert len(validation) == 24
    assert validation.auroc.between(0.4, 0.6).all()


def test_test_labels_change_no_model(trained):
    flipped = labelled().to_pandas()
    flipped.loc[flipped.is_test, "label"] ^= 1
    models = choose(pa.Table.from_pandas(flipped))
    assert (models.classifiers, models.default) == (trained[1].classifiers, trained[1].default)


def test_the_order_of_rows_changes_nothing_and_nothing_is_trained_twice(trained):
    folder, models, content = trained
    again = choose(labelled().take(np.arange(150)[::-1]), folder)
    assert again.saved["trained_at"] == models.saved["trained_at"]
    assert [path.read_text() for path in (folder / "note_models").iterdir()] == [content]
    assert "confidential" not in content


@pytest.mark.parametrize("n_labelled", [0, 40])
def test_saved_models_outlive_their_labels(trained, n_labelled):
    models = choose(labelled().slice(0, n_labelled), trained[0])
    assert models.classifiers == trained[1].classifiers
    assert "No model was trained" in models.choice["status"]


@pytest.mark.parametrize(
    ("notes", "reason"),
    [
        (labelled(label=lambda *_: 1), "one class only"),
        (labelled(8), "needs notes from 5 patients"),
    ],
)
def test_unusable_labels_leave_the_rule_and_say_why(notes, reason):
    [row] = choose(notes).describe().to_pylist()
    assert (row["model"], row["is_default_model"]) == ("rule", True)
    assert reason in row["status"]


def test_labels_from_the_queue_alone_do_not_replace_the_rule():
    notes = labelled(200, lambda _, rng: rng.random() < 0.7).to_pandas().query("meets_rule")
    models = choose(pa.Table.from_pandas(notes))
    assert models.classifiers
    assert models.default == "rule"


def test_a_model_of_synthetic_notes_never_scores_real_ones(trained, tmp_path):
    (tmp_path / "note_models").mkdir()
    demo = json.loads(trained[2]) | {"is_synthetic": True}
    (tmp_path / "note_models/demo.json").write_text(json.dumps(demo))
    assert not choose(labelled().slice(0, 0), tmp_path).classifiers
    with pytest.raises(InputError, match="trained on real notes"):
        choose(labelled(), tmp_path, pinned="demo.json")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:99], "cannot be read"),
        (lambda text: text.replace('"format_version":1', '"format_version":2'), "later pvmart"),
    ],
)
def test_an_unusable_saved_model_is_named(trained, tmp_path, change, message):
    (tmp_path / "note_models").mkdir()
    (tmp_path / "note_models/old.json").write_text(change(trained[2]))
    with pytest.raises(InputError, match=f"note_models/old.json.*{message}"):
        choose(labelled(), tmp_path)


def test_a_model_only_ranks_until_enough_bleeds_show_that_it_is_safe(trained):
    folder, models, _ = trained
    assert models.cutoff is None
    assert "only ranks it: a sensitivity of 0.95 can be shown with 90" in models.choice["status"]
    lenient = choose(labelled(), folder, target=0.8)
    assert lenient.cutoff > 0.5
    assert "The model decides" in lenient.choice["status"]
    assert choose(labelled(), folder, target=1).cutoff is None


def test_a_model_of_other_labels_only_ranks(trained):
    name = trained[1].choice["file"].removeprefix("note_models/")
    assert choose(labelled().slice(0, 0), trained[0], pinned=name, target=0.8).cutoff is None


@pytest.mark.parametrize(("n", "place"), [(89, None), (90, 0), (129, 0), (130, 1), (165, 2)])
def test_the_cutoff_follows_wilks_table_of_95_99_tolerance_limits(n, place):
    assert safe_cutoff(list(range(n)), 0.95) == place


@pytest.mark.parametrize("n_labels", [10, 40, 100, 200])
def test_a_cutoff_keeps_its_target_in_99_of_100_samples(n_labels):
    # With uniform scores, the share of bleeds below the k-th lowest has a Beta distribution.
    rank = safe_cutoff(list(range(1, n_labels + 1)), 0.95)
    assert (rank is None) == (n_labels < 90)
    assert rank is None or beta.sf(0.05, rank, n_labels + 1 - rank) <= 0.01


def test_words_compete_and_only_public_ones_are_saved(tmp_path):
    notes = labelled(label=lambda _, rng: rng.random() < 0.5).to_pandas()
    notes["text"] = np.where(notes.label, "Toxicity. Mrs Zebrafinch", "Well. Mr Quillfeather")
    notes.loc[0, "text"] += " has kuru"
    models = choose(pa.Table.from_pandas(notes), tmp_path)
    assert models.default == "logistic with words"
    content = (tmp_path / models.choice["file"]).read_text().lower()
    assert "word: toxicity" in content
    assert not any(word in content for word in ("zebrafinch", "quillfeather", "kuru"))


def test_a_patients_notes_share_a_fold():
    notes = Labelled.from_table(labelled())
    folds = notes.folds(10, seed=3)
    assert len(set(zip(notes.patients, folds, strict=True))) == 75
    assert all(set(notes.labels[folds == fold]) == {False, True} for fold in range(10))


def test_a_stored_forest_gives_scikit_learns_probabilities():
    notes = Labelled.from_table(labelled())
    stored = fit_forest(notes, np.arange(256), n_trees=5, seed=2)
    matrix = notes.matrix[:, :256]
    forest = RandomForestClassifier(5, max_features=9, random_state=2).fit(matrix, notes.labels)
    assert predict(stored, matrix) == pytest.approx(forest.predict_proba(matrix)[:, 1])


def test_pruning_one_tree_equals_growing_one_for_each_penalty():
    notes = Labelled.from_table(labelled(300, lambda is_case, rng: is_case ^ (rng.random() < 0.2)))
    training, held_out = notes.rows(np.arange(200)), notes.rows(np.arange(200, 300))
    penalties = np.array([0, 0.0041, 0.0083, 0.017, 0.3])
    trees = [
        DecisionTreeClassifier(ccp_alpha=penalty, random_state=0).fit(
            training.matrix, training.labels
        )
        for penalty in penalties
    ]
    expected = [
        ((t.predict_proba(held_out.matrix)[:, 1] - held_out.labels) ** 2).sum() for t in trees
    ]
    assert pruned_errors(trees[0], held_out.matrix, held_out.labels, penalties) == pytest.approx(
        expected
    )


def test_exported_sql_keeps_quotes_in_a_feature_as_text():
    tree = {"feature": [0, -1, -1], "absent": [1, -1, -1], "present": [2, -1, -1]}
    cart = {"features": ["crohn's"], "trees": [tree | {"probability": [0.5, 1 / 3, 0.9]}]}
    connection = duckdb.connect()
    connection.register("screened_notes", pa.table({"note_id": ["a", "b"]}))
    connection.register("note_features", pa.table({"note_id": ["b"], "feature": ["crohn's"]}))
    assert dict(connection.sql(tree_sql(cart)).fetchall()) == {"a": 1 / 3, "b": 0.9}
    assert predict(cart, sparse.csr_array([[0], [1]])).tolist() == [1 / 3, 0.9]


def test_measures_match_a_hand_calculation():
    labels = np.repeat([True, True, False, False], [8, 2, 4, 16])
    scores = np.repeat([0.9, 0.1, 0.5, 0.1], [8, 2, 4, 16])
    found = measure(labels, scores > 0.2, scores, level=0.95)
    expected = {"sensitivity": 0.8, "specificity": 0.8, "ppv": 8 / 12, "f_measure": 16 / 22}
    expected |= {"sensitivity_lower": 0.4902, "sensitivity_upper": 0.9433}
    expected |= {"auroc": (8 * 20 + 2 * 16 / 2) / 200, "auroc_among_bleeding": 1}
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-4)
