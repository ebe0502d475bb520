"""The two Python steps of disproportionality analysis, on any source's counts."""

from functools import partial
from typing import Any

from pvmart.batches import map_in_threads
from pvmart.engine import Relation, fetch, map_batches, result
from pvmart.stats.expected import margins_by_dataset
from pvmart.stats.priors import bin_seen_pairs, fit_priors
from pvmart.stats.scoring import PairScorer

# A multiple of DuckDB's row group.
_BATCH_ROWS = 245_760


def fit_dataset_priors(session: Any, pairs: Relation, margins: Relation) -> Relation:
    by_dataset = margins_by_dataset(fetch(margins))
    tally = partial(bin_seen_pairs, margins=by_dataset)
    seen = fetch(map_batches(pairs, tally, _BATCH_ROWS, map_in_threads))
    return result(session, fit_priors(seen, by_dataset))


def score_pairs(
    pairs: Relation, margins: Relation, priors: Relation, ic_level: float, ebgm_level: float
) -> Relation:
    scorer = PairScorer(fetch(margins), fetch(priors), ic_level, ebgm_level)
    return map_batches(pairs, scorer, _BATCH_ROWS, map_in_threads)
