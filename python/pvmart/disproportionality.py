"""The two Python steps of disproportionality analysis, on any source's counts."""

from functools import partial
from typing import Any

from pvmart.engine import Relation, collect_batches, fetch, map_batches, result
from pvmart.stats.expected import margins_by_dataset
from pvmart.stats.priors import bin_seen_pairs, fit_priors
from pvmart.stats.scoring import PairScorer


def fit_dataset_priors(session: Any, pairs: Relation, margins: Relation) -> Relation:
    by_dataset = margins_by_dataset(fetch(margins))
    seen = collect_batches(pairs, partial(bin_seen_pairs, margins=by_dataset))
    return result(session, fit_priors(seen, by_dataset))


def score_pairs(
    pairs: Relation, margins: Relation, priors: Relation, ic_level: float, ebgm_level: float
) -> Relation:
    return map_batches(pairs, PairScorer(fetch(margins), fetch(priors), ic_level, ebgm_level))
