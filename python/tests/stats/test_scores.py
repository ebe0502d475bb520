"""Scores against direct calculations with SciPy and NumPy."""

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

from pvmart.stats.ebgm import Posterior, Prior, fit_prior
from pvmart.stats.expected import margins_by_dataset
from pvmart.stats.gamma import log2_interval

FAERS = Prior(0.1521, 0.02124, 0.6859, 0.9163, 0.0608)
TWO_MODES = Prior(0.05, 0.0015, 60, 64, 0.008)


def direct_limit(prior, count, expected, probability):
    alphas, betas = prior.alphas.ravel(), prior.betas.ravel()
    log_weights = stats.nbinom.logpmf(count, alphas, betas / (betas + expected))
    weights = np.exp(log_weights - log_weights.max()) * [prior.p, 1 - prior.p]
    posterior = stats.gamma(alphas + count, scale=1 / (betas + expected))
    return optimize.brentq(
        lambda x: weights @ posterior.cdf(x) / weights.sum() - probability, 0, 1e8
    )


@pytest.mark.parametrize("prior", [FAERS, TWO_MODES])
def test_interpolated_ebgm_limits_match_direct_ones(prior):
    rng = np.random.default_rng(0)
    counts = np.concatenate([rng.integers(1, 8, 150), [300, 50_000]]).astype(float)
    expected = counts * np.exp(rng.uniform(-7, 2, len(counts)))
    posterior = Posterior(prior, 0.9)
    # The second batch reuses grid points from the first.
    posterior.scores(counts[::2], expected[::2])
    _, *limits = posterior.scores(counts, expected)
    for limit, probability in zip(limits, (0.05, 0.95), strict=True):
        direct = [
            direct_limit(prior, *pair, probability) for pair in zip(counts, expected, strict=True)
        ]
        np.testing.assert_allclose(limit, direct, rtol=0.002)


def test_the_fit_recovers_the_prior_that_made_the_counts():
    rng = np.random.default_rng(1)
    n = 400_000
    expected = rng.choice([0.1, 1, 5, 30], n)
    ratios = np.where(rng.random(n) < 0.2, rng.gamma(0.5, 1 / 0.1, n), rng.gamma(5, 1 / 5, n))
    cells, weights = np.unique(
        [rng.poisson(ratios * expected), expected], axis=1, return_counts=True
    )
    fitted = fit_prior(cells[0], cells[1], weights)
    assert list(vars(fitted).values()) == pytest.approx([0.5, 0.1, 5, 5, 0.2], rel=0.05)


def test_one_strong_pair_among_few_keeps_a_wide_interval():
    counts, expected = np.array([30.0] * 300 + [90]), np.full(301, 30.0)
    prior = fit_prior(counts, expected, np.ones(301))
    _, lower, upper = Posterior(prior, 0.9).scores(counts, expected)
    # From 90 reports alone, the upper limit would be 1.41 times the lower.
    assert upper[-1] / lower[-1] > 1.25


@given(st.integers(1, 10**7), st.floats(1e-7, 1e7))
def test_ic_intervals_are_gamma_quantiles_around_the_estimate(count, expected):
    [lower], [upper] = log2_interval(np.array([count]), np.array([expected]), 0.95)
    interval = stats.gamma(count + 0.5, scale=1 / (expected + 0.5)).interval(0.95)
    assert (lower, upper) == pytest.approx(np.log2(interval))
    assert lower < np.log2((count + 0.5) / (expected + 0.5)) < upper


def test_stratified_expected_counts_in_any_order():
    rng = np.random.default_rng(2)
    drugs, events, totals = rng.poisson(0.4, (200, 5)), rng.poisson(1, (30, 5)), np.arange(50, 55)
    drugs[:, 0] += drugs.sum(axis=1) == 0
    events[:, 1] += events.sum(axis=1) == 0
    rows = [
        {"dataset": "d", "side": side, "item_key": item, "stratum_key": stratum, "n_reports": n}
        for side, matrix in [("drug", drugs), ("event", events), ("all", totals[None])]
        for (item, stratum), n in np.ndenumerate(matrix)
        if n
    ]
    margins = margins_by_dataset(pa.Table.from_pylist(rows))["d"]
    direct = (drugs[:, None] * events[None] / totals).sum(axis=2)

    drug, event = rng.integers(0, 200, 500), rng.integers(0, 30, 500)
    pairs = pa.table({"drug_key": drug, "event_key": event})
    np.testing.assert_allclose(margins.expected(pairs), direct[drug, event])
    cells = [np.repeat(values, weights.astype(int)) for values, weights in margins.all_cells()]
    np.testing.assert_allclose(np.sort(np.concatenate(cells)), np.sort(direct.ravel()))
