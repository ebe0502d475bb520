"""Trained classifiers as plain data, and their predictions. Scoring needs no scikit-learn."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit

# A classifier has `features`, and either `trees` or `intercept` and `weights`. A tree has one
# entry for each node in `feature` (LEAF for a leaf), `absent`, `present` and `probability`.
Classifier = dict[str, Any]
LEAF = -1


def predict(classifier: Classifier, matrix: sparse.csr_array) -> np.ndarray:
    """`matrix` has a column for each of the classifier's features."""
    if "weights" in classifier:
        return expit(matrix @ np.array(classifier["weights"], float) + classifier["intercept"])
    present = matrix.astype(bool).toarray()
    total = sum(np.take(t["probability"], find_leaves(t, present)) for t in classifier["trees"])
    return np.asarray(total) / len(classifier["trees"])


def find_leaves(tree: dict[str, list], present: np.ndarray) -> np.ndarray:
    features, children = np.asarray(tree["feature"]), np.array([tree["absent"], tree["present"]])
    nodes, moving = np.zeros(len(present), dtype=int), np.arange(len(present))
    while len(moving := moving[features[nodes[moving]] != LEAF]):
        here = nodes[moving]
        nodes[moving] = children[present[moving, features[here]].view(np.uint8), here]
    return nodes
