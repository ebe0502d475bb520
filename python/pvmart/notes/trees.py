"""CART and the random forest, fitted by scikit-learn with WEKA's defaults."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from pvmart.notes.dataset import BROAD_PREFIXES, Labelled
from pvmart.notes.stored import LEAF, Classifier

_MIN_LEAF_NOTES = 2
_PENALTIES = np.geomspace(0.25, 1e-5, 45)


def fit_cart(notes: Labelled, columns: np.ndarray, folds: np.ndarray, seed: int) -> Classifier:
    """Grow a tree, and prune it by the cost-complexity penalty of least held-out squared error."""
    matrix, labels = notes.matrix[:, columns], notes.labels

    def grow(rows: np.ndarray | slice, penalty: float = 0) -> DecisionTreeClassifier:
        tree = DecisionTreeClassifier(
            min_samples_leaf=_MIN_LEAF_NOTES, ccp_alpha=penalty, random_state=seed
        )
        return tree.fit(matrix[rows], labels[rows])

    errors = sum(
        pruned_errors(grow(folds != fold), matrix[folds == fold], labels[folds == fold], _PENALTIES)
        for fold in np.unique(folds)
    )
    fitted = grow(slice(None), _PENALTIES[np.argmin(np.round(errors, 9))])
    names = notes.features[columns]
    tree = _as_data(fitted) | {"n_notes": fitted.tree_.n_node_samples.tolist()}
    _broaden(tree, fitted.decision_path(matrix).tocsc(), matrix, names)
    used = sorted(set(tree["feature"]) - {LEAF})
    tree["feature"] = [used.index(f) if f != LEAF else LEAF for f in tree["feature"]]
    return {"features": names[used].tolist(), "trees": [tree]}


def pruned_errors(
    fitted: DecisionTreeClassifier,
    matrix: sparse.csr_array,
    labels: np.ndarray,
    penalties: np.ndarray,
) -> np.ndarray:
    """The squared error on these notes after pruning by each penalty, with no tree grown again."""
    tree, shares = fitted.tree_, _positive_shares(fitted)
    visits = fitted.decision_path(matrix).T
    as_leaf = (visits @ labels.astype(float)) * (1 - shares) ** 2 + (
        visits @ (1.0 - labels)
    ) * shares**2
    errors = np.repeat(as_leaf[:, None], len(penalties), axis=1)
    costs = (tree.impurity * tree.n_node_samples / tree.n_node_samples[0])[:, None] + penalties
    lefts, rights = tree.children_left, tree.children_right
    # Children come after their parent.
    for node in np.flatnonzero(lefts != LEAF)[::-1]:
        split_costs = costs[lefts[node]] + costs[rights[node]]
        stays = split_costs < costs[node]
        costs[node, stays] = split_costs[stays]
        errors[node, stays] = (errors[lefts[node]] + errors[rights[node]])[stays]
    return errors[0]


def fit_forest(notes: Labelled, columns: np.ndarray, n_trees: int, seed: int) -> Classifier:
    # WEKA's log2(features) + 1 at each split: the paper's 11, for its 1,000 or so features.
    n_tried = int(np.log2(len(columns))) + 1
    forest = RandomForestClassifier(n_trees, max_features=n_tried, random_state=seed)
    forest.fit(notes.matrix[:, columns], notes.labels)
    trees = [_as_data(tree) for tree in forest.estimators_]
    return {"features": notes.features[columns].tolist(), "trees": trees}


def _positive_shares(fitted: DecisionTreeClassifier) -> np.ndarray:
    return fitted.tree_.value[:, 0, :] @ (fitted.classes_ == 1)


def _as_data(fitted: DecisionTreeClassifier) -> dict[str, list]:
    tree = fitted.tree_
    return {
        "feature": np.maximum(tree.feature, LEAF).tolist(),
        "absent": tree.children_left.tolist(),
        "present": tree.children_right.tolist(),
        "probability": _positive_shares(fitted).tolist(),
    }


def _broaden(
    tree: dict[str, list], visits: Any, matrix: sparse.csr_array, names: np.ndarray
) -> None:
    """Where a class divides a node's notes just as one drug does, ask about the class."""
    broad = np.flatnonzero([name.startswith(BROAD_PREFIXES) for name in names])
    has_broad = matrix[:, broad].toarray()
    for node, feature in enumerate(tree["feature"]):
        if feature != LEAF:
            rows = visits[:, [node]].indices
            goes_right = np.isin(rows, visits[:, [tree["present"][node]]].indices)
            same = broad[(has_broad[rows] == goes_right[:, None]).all(axis=0)]
            tree["feature"][node] = int(same[0]) if len(same) else feature
