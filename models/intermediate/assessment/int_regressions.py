from pvmart.engine import fetch, result, select
from pvmart.stats.logistic import adjusted_odds_ratios


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    level = dbt.config.meta_get("confidence_level")
    cells = dbt.ref("int_regression_cells")
    pairs = fetch(select(cells, ["drug_key", "event_key"]).distinct()).to_pylist()
    # On all of FAERS, the cells of every pair together take most of a gigabyte.
    cells_of_each = (
        fetch(cells.filter(" and ".join(f"{name} = {key:d}" for name, key in pair.items())))
        for pair in pairs
    )
    return result(session, adjusted_odds_ratios(cells_of_each, level))
