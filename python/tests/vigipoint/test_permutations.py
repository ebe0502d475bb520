from collections import Counter
from types import SimpleNamespace

import duckdb
import jinja2
import numpy as np
import pyarrow as pa
import pytest
from scipy.stats import chisquare, gamma, hypergeom

from pvmart.vigipoint import permutations as module
from pvmart.vigipoint.permutations import Permutations, Population, ReportRun
from pvmart.vigipoint.scores import Cells, Rule, add_scores
from warehouse import PROJECT

N_REPORTS = 60


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(module, "BLOCK_REPORTS", 16)
    monkeypatch.setattr(module, "_DRAWS_AT_ONCE", 20)
    monkeypatch.setattr(module, "_CELLS_AT_ONCE", 500)


def groups_of(n_comparators, subset_share):
    rng = np.random.default_rng(n_comparators)
    subset = rng.random(N_REPORTS) < subset_share
    return [subset, *(~subset & (rng.random(N_REPORTS) < 0.6) for _ in range(n_comparators))]


def one_by_one(chunks):
    for tables in chunks:
        for row in range(len(tables[0].subset_with)):
            yield [Cells(*(cell[row] for cell in cells)) for cells in tables]


def memberships(groups, n_permutations, seed=1):
    """Give each report a feature of its own, so that the counts show who is in each group."""
    own = np.arange(1, N_REPORTS + 1)
    shuffles = Permutations(Population.of(groups), own, own * 0, n_permutations, [seed])
    for tables in one_by_one(shuffles.tables(shuffles.count(ReportRun(own - 1, own)))):
        yield np.array([tables[0].subset_with, *(cells.comparator_with for cells in tables)])


@pytest.mark.parametrize(
    ("n_comparators", "subset_share"), [(1, 0.2), (1, 0.8), (2, 0.2), (4, 0.1)]
)
def test_a_permutation_keeps_every_size_and_overlap(n_comparators, subset_share):
    groups = groups_of(n_comparators, subset_share)
    outside = ~np.any(groups, axis=0)
    patterns = Counter(map(tuple, np.transpose(groups).astype(int)))
    for shuffled in memberships(groups, 20):
        assert Counter(map(tuple, shuffled.T)) == patterns
        assert not shuffled[:, outside].any()


def test_every_report_is_as_likely_as_any_other_to_be_drawn():
    groups = groups_of(2, 0.2)
    inside = np.any(groups, axis=0)
    subsets = np.array([shuffled[0] for shuffled in memberships(groups, 3000)])
    assert chisquare(subsets.sum(axis=0)[inside]).pvalue > 0.001
    # A draw that gave each block a fixed share would vary too little.
    exact = hypergeom(inside.sum(), inside[:32].sum(), groups[0].sum())
    assert subsets[:, :32].sum(axis=1).var() == pytest.approx(exact.var(), rel=0.1)


def test_the_seed_decides_the_draw():
    first, again, other = (next(memberships(groups_of(1, 0.3), 1, seed)) for seed in (1, 1, 2))
    assert (first == again).all() and (first != other).any()


def test_any_split_of_the_rows_gives_a_plain_recount_of_whole_reports():
    rng, groups = np.random.default_rng(3), groups_of(2, 0.3)
    # Features 1 and 2 are values of a covariate that 3 marks as unknown. Feature 5 is not scored.
    has = np.zeros((N_REPORTS, 6), dtype=bool)
    has[np.arange(N_REPORTS), rng.integers(1, 4, N_REPORTS)] = True
    has[:, 4:] = rng.random((N_REPORTS, 2)) < 0.5
    shuffles = Permutations(Population.of(groups), np.array([1, 2, 4]), np.array([3, 3, 0]), 5, [1])
    parts = np.array_split(rng.permutation(np.argwhere(has)), 4)
    counts = sum(shuffles.count(ReportRun(*part.T)) for part in parts)

    with_it, known = has[:, [1, 2, 4]], ~has[:, [3, 3, 0]]
    for tables, shuffled in zip(
        one_by_one(shuffles.tables(counts)), memberships(groups, 5), strict=True
    ):
        for cells, comparator in zip(tables, shuffled[1:], strict=True):
            expected = [
                g @ side for g in (shuffled[0], comparator) for side in (with_it, known & ~with_it)
            ]
            np.testing.assert_array_equal(cells, expected)


def test_the_features_put_up_for_judgement_include_all_that_clear_the_threshold():
    rng = np.random.default_rng(4)
    subset, *others = rng.integers(0, 30, (3, 2, 5000))
    tables, rule = [Cells(*subset, *other) for other in others], Rule(0.95)
    scores = [add_scores(pa.table(t._asdict() | {"shrinkage": [0.5] * 5000}), rule) for t in tables]
    lower, upper = (
        np.array([each[f"log2_or_{limit}"].to_numpy() for each in scores])
        for limit in ("lower", "upper")
    )
    clears = set(np.flatnonzero((lower > 0.5).all(axis=0) | (upper < -0.5).all(axis=0)))
    [notable] = rule.find_notable(tables, 0.5)
    assert len(clears) > 100 and clears <= set(notable) and len(notable) < 3500


@pytest.mark.parametrize("shrinkage", [0.1, 0.5, 10, 1500])
@pytest.mark.parametrize("rule", [Rule(0.8, 0), Rule(0.99, 0.5), Rule(0.999, 2)])
def test_no_feature_rarer_than_the_least_count_clears_the_threshold(rule, shrinkage):
    most = rule.least_over_represented(shrinkage) - 1
    lower = gamma.ppf((1 - min(rule.level, 0.95)) / 2, most + shrinkage) / shrinkage
    assert np.log2(lower) <= rule.threshold


@pytest.mark.parametrize(
    ("cells", "shrinkage", "scores", "paper_verdict", "verdict"),
    [
        ((100, 900, 5700, 94300), 10, (0.77235, 0.39806, 1.10879), 0, 0),
        ((890, 110, 49000, 51000), 10, (2.95971, 2.83348, 3.08132), 1, 1),
        # Gamma(5.5, rate 0.5) is the chi-squared of 11 degrees, with limits 2.60322 and 26.75685.
        ((5, 0, 900, 100), 0.5, np.log2([11, 2.60322, 26.75685]), 1, 0),
        ((5, 0, 0, 0), 0.5, (None, None, None), 0, 0),
    ],
)
def test_known_scores(cells, shrinkage, scores, paper_verdict, verdict):
    counts = pa.Table.from_pylist([Cells(*cells)._asdict() | {"shrinkage": shrinkage}])
    [row] = add_scores(counts, Rule()).to_pylist()
    found = [row["log2_or"], row["log2_or_lower"], row["log2_or_upper"]]
    assert found == pytest.approx(list(scores), abs=1e-5)
    assert judge(row) == (paper_verdict, verdict)


def judge(row):
    """The verdicts of the SQL macros on a row of scores."""
    pvmart = SimpleNamespace(number_var=lambda *_: 0.5)
    source = (PROJECT / "macros/vigipoint/scores.sql").read_text()
    macros = jinja2.Environment().from_string(source, {"pvmart": pvmart}).module
    pvmart.paper_verdict = macros.paper_verdict
    scores = duckdb.from_arrow(pa.Table.from_pylist([row]))
    return scores.select(f"{macros.paper_verdict()}, {macros.verdict()}").fetchall()[0]
