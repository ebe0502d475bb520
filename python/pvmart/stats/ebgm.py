"""The Gamma-Poisson shrinker (DuMouchel 1999): its prior, and scores under that prior."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.optimize.elementwise import find_root
from scipy.special import digamma, expit, gammainc, gammaln, log_expit, logit

from pvmart.stats.gamma import distinct, tails, unit_quantile

# Each start is alpha, mean of the first component; the same of the second; the first's weight.
_STARTS = [
    (0.2, 2, 2, 0.5, 1 / 3),
    (0.1, 8, 1, 0.8, 0.05),
    (0.5, 1, 10, 1, 0.5),
    (1, 20, 20, 1, 0.01),
]
# Left free, a component can shrink to a point on one pair, whose interval then has no width.
MAX_ALPHA = 100
_BOUNDS = [(np.log(1e-5), np.log(MAX_ALPHA)), (np.log(1e-6), np.log(1e6))] * 2 + [(-20, 20)]
# Quantiles are interpolated on a grid of this step in log E, wherever they change slowly.
_GRID_STEP = 0.02
_GRID_POINTS = 2**16
_MAX_STEP_CHANGE = 0.025


@dataclass(frozen=True)
class Prior:
    """p * Gamma(alpha_1, beta_1) + (1 - p) * Gamma(alpha_2, beta_2), with beta as a rate."""

    alpha_1: float
    beta_1: float
    alpha_2: float
    beta_2: float
    p: float

    @property
    def alphas(self) -> np.ndarray:
        return np.array([[self.alpha_1], [self.alpha_2]])

    @property
    def betas(self) -> np.ndarray:
        return np.array([[self.beta_1], [self.beta_2]])


def fit_prior(counts: np.ndarray, expected: np.ndarray, weights: np.ndarray) -> Prior | None:
    """Maximise the likelihood of weighted cells, zeros included. None if no start converges."""
    values, index = distinct(counts)
    # Scaling by the seen cells gives the optimiser's tolerances one meaning at any size.
    weights = weights / weights[counts > 0].sum()

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        alphas = np.exp(point[[0, 2], None])
        betas = alphas / np.exp(point[[1, 3], None])
        log_odds = np.log1p(expected / betas)
        joint = _log_marginals(alphas, betas, values, index, log_odds)
        joint += log_expit([[point[4]], [-point[4]]])
        total = np.logaddexp(joint[0], joint[1])
        shares = np.exp(joint - total) * weights
        by_log_beta = (alphas * expected - counts * betas) / (betas + expected)
        by_log_alpha = alphas * ((digamma(alphas + values) - digamma(alphas))[:, index] - log_odds)
        beta_slopes = (shares * by_log_beta).sum(axis=1)
        alpha_slopes = (shares * by_log_alpha).sum(axis=1) + beta_slopes
        weight_slope = shares[0].sum() - expit(point[4]) * weights.sum()
        slopes = [alpha_slopes[0], -beta_slopes[0], alpha_slopes[1], -beta_slopes[1], weight_slope]
        return -(total * weights).sum(), -np.array(slopes)

    options = {"ftol": 1e-13, "gtol": 1e-8, "maxiter": 500}
    starts = ([*np.log(start[:4]), logit(start[4])] for start in _STARTS)
    fits = [minimize(loss, x, jac=True, bounds=_BOUNDS, options=options) for x in starts]
    # At this tolerance a line search can give up on the optimum itself; a flat slope shows that.
    converged = [fit for fit in fits if fit.success or np.abs(fit.jac).max() < 1e-5]
    if not converged:
        return None
    best = min(converged, key=lambda fit: fit.fun).x
    alpha_1, mean_1, alpha_2, mean_2 = np.exp(best[:4])
    if alpha_1 <= alpha_2:
        return Prior(alpha_1, alpha_1 / mean_1, alpha_2, alpha_2 / mean_2, expit(best[4]))
    return Prior(alpha_2, alpha_2 / mean_2, alpha_1, alpha_1 / mean_1, expit(-best[4]))


class Posterior:
    """Scores pairs under a prior.

    For a given count a quantile is smooth in log E, so it is solved once at each grid point that
    any batch needs, and interpolated between them.
    """

    def __init__(self, prior: Prior, level: float) -> None:
        self.prior, self.probabilities = prior, tails(level)
        # Nodes and their log limits. They are replaced as one, since threads share them.
        self._solved = np.empty(0, dtype=np.int64), np.empty((2, 0))

    def scores(self, counts: np.ndarray, expected: np.ndarray) -> list[np.ndarray]:
        """The geometric mean, and the limits of the central interval."""
        prior = self.prior
        values, index = distinct(counts)
        first = _first_share(prior, counts, expected)
        log_means = digamma(prior.alphas + values)[:, index] - np.log(prior.betas + expected)
        log_scores = [first * log_means[0] + (1 - first) * log_means[1]]

        # A drug group in health records can have a case in a stratum where none is expected.
        position = np.log(np.maximum(expected, 1e-12)) / _GRID_STEP
        below = np.floor(position)
        grid_point = below.astype(np.int64) + _GRID_POINTS // 2
        cells, cell_index = distinct(counts.astype(np.int64) * _GRID_POINTS + grid_point)
        lefts, rights = np.split(self._at(np.concatenate([cells, cells + 1])), 2, axis=1)
        for probability, left, right in zip(self.probabilities, lefts, rights, strict=True):
            change = (right - left)[cell_index]
            log_limit = left[cell_index] + (position - below) * change
            # Where the posterior has two modes, a quantile can jump from one to the other.
            steep = np.abs(change) > _MAX_STEP_CHANGE
            log_limit[steep] = _log_quantile(prior, counts[steep], expected[steep], probability)
            log_scores.append(log_limit)
        return [np.exp(score) for score in log_scores]

    def _at(self, nodes: np.ndarray) -> np.ndarray:
        """Both log limits at each node, which is a count and a grid point in one integer."""
        known, log_limits = self._solved
        new = np.setdiff1d(nodes, known)
        counts, grid_point = np.divmod(new, _GRID_POINTS)
        expected = np.exp((grid_point - _GRID_POINTS // 2) * _GRID_STEP)
        solved = [_log_quantile(self.prior, counts, expected, p) for p in self.probabilities]
        places = np.searchsorted(known, new)
        known, log_limits = np.insert(known, places, new), np.insert(log_limits, places, solved, 1)
        self._solved = known, log_limits
        return log_limits[:, np.searchsorted(known, nodes)]


def _log_marginals(
    alphas: np.ndarray,
    betas: np.ndarray,
    values: np.ndarray,
    index: np.ndarray,
    log_odds: np.ndarray,
) -> np.ndarray:
    """Each component's negative binomial log probability, less the terms that both share."""
    by_count = gammaln(alphas + values) - gammaln(alphas) - values * np.log(betas)
    return by_count[:, index] - (alphas + values[index]) * log_odds


def _first_share(prior: Prior, counts: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """The posterior weight of the first component."""
    log_odds = np.log1p(expected / prior.betas)
    marginals = _log_marginals(prior.alphas, prior.betas, *distinct(counts), log_odds)
    return expit(marginals[0] - marginals[1] + logit(prior.p))


def _log_quantile(
    prior: Prior, counts: np.ndarray, expected: np.ndarray, probability: float
) -> np.ndarray:
    def excess(log_x: np.ndarray, first: np.ndarray, *gammas: np.ndarray) -> np.ndarray:
        shape_1, shape_2, rate_1, rate_2 = gammas
        x = np.exp(log_x)
        below = first * gammainc(shape_1, rate_1 * x) + (1 - first) * gammainc(shape_2, rate_2 * x)
        return below - probability

    shapes, rates = prior.alphas + counts, prior.betas + expected
    # A mixture's quantile lies between those of its components.
    ends = np.log([unit_quantile(shape, probability) for shape in shapes] / rates)
    bracket = ends.min(axis=0) - 1e-6, ends.max(axis=0) + 1e-6
    args = (_first_share(prior, counts, expected), *shapes, *rates)
    return find_root(excess, bracket, args=args, tolerances={"xatol": 1e-8, "xrtol": 0}).x
