import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.metrics import roc_auc_score

from pvmart.errors import InputError
from pvmart.roc.ranking import Ranking
from pvmart.roc.tables import Settings, compare, summarise, trace_curves
from pvmart.roc.uncertainty import delong_se, hanley_mcneil_se, resample_partial_aucs

SETTINGS = Settings(confidence_level=0.95, fpr_limit=0.02, n_resamples=200, seed=1)


def ranking(positives, negatives, weights=None):
    weights = np.ones(len(negatives), int) if weights is None else np.array(weights)
    return Ranking(np.array(positives, float), np.array(negatives, float), weights)


def items(labels, dataset="d", **scores):
    n = len(labels)
    return pa.table(
        {
            "dataset": [dataset] * n,
            "drug": ["x"] * n,
            "reference_set": pa.nulls(n, pa.string()),
            "is_seen": [True] * n,
            "is_left_out": [False] * n,
            "item": [f"{i:05}" for i in range(n)],
            "is_positive": np.array(labels, bool),
            "n_items": np.ones(n, int),
        }
        | {f"score_{name}": pa.array(values, pa.float64()) for name, values in scores.items()}
    )


def test_results_match_proc(public):
    scores = pd.read_csv(public / "expected/roc_scores.csv")
    expected = pd.read_csv(public / "expected/roc_expected.csv", index_col=0)["value"].to_dict()
    table = items(scores.label, a=scores.score_a, b=scores.score_b)
    a, b = summarise(table, SETTINGS).to_pylist()
    wide = summarise(table, Settings(0.95, 0.1, 200, 1)).to_pylist()[0]
    paired = compare(table, SETTINGS).to_pylist()[0]
    assert {
        "auc_a": a["auc"],
        "auc_b": b["auc"],
        "delong_var_a": a["auc_se"] ** 2,
        "delong_var_b": b["auc_se"] ** 2,
        "delong_paired_z": paired["z"],
        "delong_paired_p_two_sided": paired["p_value"],
        "partial_auc_a_fpr_0.02": a["partial_auc"],
        "partial_auc_b_fpr_0.02": b["partial_auc"],
        "partial_auc_a_fpr_0.1": wide["partial_auc"],
        "mcclish_a_fpr_0.1": wide["standardised_partial_auc"],
    } == approx(expected, abs=1e-9)


def test_hanley_and_mcneils_ratings():
    ratings = [1, 2, 3, 4, 5]
    rated = ranking(np.repeat(ratings, [3, 2, 2, 11, 33]), ratings, [33, 6, 6, 11, 2])
    found = rated.auc, delong_se(rated), hanley_mcneil_se(rated)
    assert found == approx((0.893171, 0.030724, 0.032487), abs=5e-7)


def test_two_datasets_are_compared_by_hanley_mcneil():
    labels = [1] * 51 + [0] * 58
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, [3, 2, 2, 11, 33, 33, 6, 6, 11, 2])
    both = pa.concat_tables([items(labels, "a", m=ratings), items(labels, "b", m=ratings * 0)])
    row = compare(both, SETTINGS).to_pylist()[0]
    chance_variance = (0.25 + (50 + 57) / 12) / (51 * 58)
    assert row["test"] == "hanley-mcneil"
    assert row["z"] == approx(0.393171 / np.sqrt(0.032487**2 + chance_variance), rel=1e-4)


def test_positives_that_all_score_lowest_give_zero():
    [row] = summarise(items([1, 1, 0, 0], m=[1, 2, 3, 4]), SETTINGS).to_pylist()
    assert (row["auc"], row["partial_auc"]) == (0, 0)


@pytest.mark.parametrize(
    ("scores", "limits"), [([4, 3, 2, 1], (0.386, 1)), ([1, 2, 3, 4], (0, 0.614))]
)
def test_four_items_in_perfect_order_leave_the_area_in_doubt(scores, limits):
    # By hand: 1 - A = 1.96^2 * A * (1 + (1 - A) / (2 - A) + A / (1 + A)) / 4 at A = 0.386.
    [row] = summarise(items([1, 1, 0, 0], m=scores), SETTINGS).to_pylist()
    assert (row["auc_lower"], row["auc_upper"]) == pytest.approx(limits, abs=1e-3)


def test_one_positive_has_an_area_but_no_interval():
    [row] = summarise(items([1, 0, 0], m=[2, 1, 3]), SETTINGS).to_pylist()
    assert (row["auc"], row["auc_lower"], row["partial_auc_lower"]) == (0.5, None, None)


def test_a_method_that_the_dataset_lacks_has_no_curve():
    table = items([1, 0], kept=[1, -np.inf], lacking=[None, None])
    assert [tuple(row.values())[2:-1] for row in trace_curves(table).to_pylist()] == [
        ("kept", 0, None, 0, 0),
        ("kept", 1, 1, 0, 1),
        ("kept", 2, None, 1, 1),
    ]


@given(*[st.lists(st.integers(0, 8), min_size=1, max_size=30)] * 2, st.floats(0.01, 1))
def test_areas_and_curves_agree_with_scikit_learn(positives, negatives, limit):
    labels, scores = [1] * len(positives) + [0] * len(negatives), positives + negatives
    ranked = ranking(positives, *np.unique(negatives, return_counts=True))
    _, fpr, tpr = ranked.curve()
    assert ranked.auc == approx(roc_auc_score(labels, scores))
    assert np.trapezoid(tpr, fpr) == approx(roc_auc_score(labels, scores))
    standardised = roc_auc_score(labels, scores, max_fpr=limit)
    raw = limit**2 / 2 + (2 * standardised - 1) * (limit - limit**2 / 2)
    assert ranked.partial_auc(limit) == approx(raw, abs=1e-12)


def test_the_pooled_bootstrap_is_the_plain_one():
    rng = np.random.default_rng(3)
    positives, negatives = rng.normal(2, 1, 25), rng.normal(0, 1, 1500)
    noisy = [np.round(each + rng.normal(0, 0.5, len(each)), 1) for each in (positives, negatives)]
    methods = [ranking(positives, negatives), ranking(*noisy)]
    plain = []
    for _ in range(1500):
        p, n = rng.integers(25, size=25), rng.integers(1500, size=1500)
        plain.append([ranking(m.positives[p], m.negatives[n]).partial_auc(0.02) for m in methods])
    plain, pooled = np.transpose(plain), resample_partial_aucs(methods, 0.02, 4000, rng)
    assert pooled.mean(axis=1) == approx(plain.mean(axis=1), rel=0.03)
    assert pooled.std(axis=1) == approx(plain.std(axis=1), rel=0.08)
    assert np.diff(pooled, axis=0).std() == approx(np.diff(plain, axis=0).std(), rel=0.08)


def test_row_order_changes_nothing():
    rng = np.random.default_rng(4)
    labels = np.arange(300) < 20
    table = items(labels, a=rng.normal(2 * labels), b=rng.normal(labels))
    shuffled = table.take(rng.permutation(300))
    assert summarise(shuffled, SETTINGS) == summarise(table, SETTINGS)
    assert compare(shuffled, SETTINGS) == compare(table, SETTINGS)


def test_a_limit_given_in_per_cent_is_refused():
    with pytest.raises(InputError, match="roc_fpr_limit"):
        Settings(0.95, 2, 200, 1)
