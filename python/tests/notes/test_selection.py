"""Feature selection against WEKA 3.6.14, whose answers on `fixed_matrix` are in weka_answers.json.

They came from InfoGainAttributeEval with Ranker, and from CfsSubsetEval with BestFirst, all with
default options, on the matrix written as nominal attributes.
"""

import hashlib
import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from pvmart.notes.selection import Associations, pack, select_by_cfs, select_features

SHAPES = [(200, 40), (333, 120), (64, 25), (500, 300), (150, 80), (900, 60)]


def fixed_matrix(n_notes, n_features):
    """Common, rare, redundant and useless features. A hash keeps it the same in any NumPy."""
    digest = hashlib.shake_256(f"{n_notes}x{n_features}".encode()).digest(n_notes * n_features * 2)
    draws = np.frombuffer(digest, "<u2").reshape(n_notes, n_features) / 2**16
    labels = np.arange(n_notes) % 3 == 0
    columns = np.arange(n_features)
    rates = 0.4 / (1 + columns % 13) * np.where(labels[:, None], 1 + (columns % 5 == 0) * 1.2, 1)
    present = draws < rates
    present[:, 7::7] |= present[:, :-7:7]
    return present, labels


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_information_gain_and_cfs_agree_with_weka(shape):
    weka = json.loads(Path(__file__).with_name("weka_answers.json").read_text())[str(shape)]
    present, labels = fixed_matrix(*shape)
    associations = Associations(pack(present), labels, np.ones(len(labels), dtype=bool))
    assert associations.gains == pytest.approx(weka["gains"], abs=1e-6)
    assert select_by_cfs(associations) == weka["cfs"]


def test_leaving_notes_out_is_the_same_as_removing_them():
    present, labels = fixed_matrix(333, 120)
    kept = np.arange(333) % 10 != 4
    masked = Associations(pack(present), labels, kept)
    removed = Associations(pack(present[kept]), labels[kept], np.ones(kept.sum(), dtype=bool))
    assert select_by_cfs(masked) == select_by_cfs(removed)


def test_strategies_nest_as_their_names_say_and_always_keep_drugs():
    present, labels = fixed_matrix(300, 1200)
    is_drug = np.arange(1200) % 100 == 99
    foldings = [(np.arange(300) // step) % 10 for step in (1, 3, 7)]
    masks = select_features(present, labels, is_drug, foldings)
    assert len(masks) == 10
    for chain in (
        ["drugs only", "CFS-Union-3", "CFS-Union-2", "CFS-Union-1", "all features"],
        ["drugs only", "CFS-Intersection-2", "CFS-Intersection-1", "CFS-Union-1"],
        ["drugs only", "IG-Intersection-1", "IG-Union-1", "IG-Union-2", "all features"],
    ):
        for narrow, wide in pairwise(chain):
            assert (masks[wide] >= masks[narrow]).all()
            assert masks[wide].sum() > masks[narrow].sum()
    assert (masks["IG-Intersection-1"] & ~is_drug).sum() <= 300 <= masks["IG-Union-1"].sum()
