"""What must hold for any reports. Each seed's files are datasets of one build."""

import random

import pandas as pd
import pytest

from pvmart.simulate.flat import write_flat
from pvmart.simulate.reports import World

SEEDS = [11, 12, 13]


@pytest.fixture(scope="module")
def built(new_warehouse):
    warehouse = new_warehouse({})
    for seed in SEEDS:
        path = warehouse.data / f"reports/plain_{seed}.csv"
        write_flat(path, World(40, 80, seed), n_reports=(seed - 10) ** 4 * 30, seed=seed)
        header, *lines = path.read_text().splitlines(keepends=True)
        random.Random(seed).shuffle(lines)
        warehouse.write({f"reports/shuffled_{seed}.csv": "".join([header, *lines])})
        warehouse.write(
            {f"reports/split_{seed}/{n}.csv": "".join([header, *lines[n::3]]) for n in range(3)}
        )
    return warehouse.build("+signals", "+reports", vars={"map_drug_names": False})


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("table", ["signals", "reports"])
def test_row_order_and_file_splitting_change_nothing(built, seed, table):
    sql = f"select * exclude (dataset) from {table} where dataset = ? order by all"
    plain = built.frame(sql, f"plain_{seed}")
    assert len(plain) >= 30
    for form in ("shuffled", "split"):
        # Sums run in the order of keys that depend on the dataset's name.
        pd.testing.assert_frame_equal(built.frame(sql, f"{form}_{seed}"), plain, rtol=1e-6)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_four_cells_are_those_of_a_direct_count(built, seed):
    rows = pd.read_csv(built.data / f"reports/plain_{seed}.csv")
    everyone = set(rows.report_id)
    drugs, events = (
        rows.groupby(rows[column].str.lower()).report_id.agg(set) for column in ("drug", "event")
    )
    for row in built.frame("from signals where dataset = ?", f"plain_{seed}").itertuples():
        drug, event = drugs[row.drug], events[row.event]
        cells = [
            len(s) for s in (drug & event, drug - event, event - drug, everyone - drug - event)
        ]
        assert cells[:3] == [row.n_both, row.n_drug - row.n_both, row.n_event - row.n_both]
        assert sum(cells) == row.n_total


def test_intervals_contain_their_estimates(built):
    signals = built.frame("from signals")
    for measure in ("ror", "prr", "ic", "ic_adjusted"):
        assert (
            signals[measure].between(signals[f"{measure}_lower"], signals[f"{measure}_upper"]).all()
        )
    assert not (signals.ebgm_lower > signals.ebgm_upper).any()
