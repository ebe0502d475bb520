"""Adds to drug-event counts the scores that have no closed form."""

import pyarrow as pa

from pvmart.stats.ebgm import Posterior
from pvmart.stats.expected import Margins, margins_by_dataset
from pvmart.stats.gamma import log2_interval
from pvmart.stats.priors import read_priors

_SCORES = (
    "expected_adjusted",
    "ic_lower",
    "ic_upper",
    "ic_adjusted_lower",
    "ic_adjusted_upper",
    "ebgm",
    "ebgm_lower",
    "ebgm_upper",
)


class PairScorer:
    """Scores batches of rows of the `pair_counts` macro, from any number of datasets."""

    def __init__(
        self, margins: pa.Table, priors: pa.Table, ic_level: float, ebgm_level: float
    ) -> None:
        self.margins, self.ic_level = margins_by_dataset(margins), ic_level
        self.posteriors = {
            dataset: Posterior(prior, ebgm_level) for dataset, prior in read_priors(priors).items()
        }

    def __call__(self, pairs: pa.Table) -> pa.Table:
        schema = pa.schema([*pairs.schema, *(pa.field(name, pa.float64()) for name in _SCORES)])
        scored = [schema.empty_table()]
        for dataset, margins in self.margins.items():
            if rows := margins.rows_of(pairs):
                scores = self._scores(rows, margins, self.posteriors.get(dataset))
                scored.append(pa.table([*rows.columns, *scores], schema=schema))
        return pa.concat_tables(scored)

    def _scores(self, pairs: pa.Table, margins: Margins, posterior: Posterior | None) -> list:
        n_both, n_drug, n_event, n_total = (
            pairs[name].to_numpy().astype(float)
            for name in ("n_both", "n_drug", "n_event", "n_total")
        )
        adjusted = margins.expected(pairs)
        unscored = [pa.nulls(len(pairs), pa.float64())] * 3
        return [
            adjusted,
            *log2_interval(n_both, n_drug * n_event / n_total, self.ic_level),
            *log2_interval(n_both, adjusted, self.ic_level),
            *(posterior.scores(n_both, adjusted) if posterior else unscored),
        ]
