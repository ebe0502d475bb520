from pvmart.engine import fetch, result, select
from pvmart.stats.logistic import adjusted_odds_ratios


def model(dbt, session):
    dbt.config(materialized="revertible_table")
    level = dbt.config.meta_get("confidence_level")
    cells = dbt.ref("int_regression_cells")
    # On each of millions of cells, the names would take a gigabyte.
    counts = fetch(select(cells, [name for name in cells.columns if name != "other_drugs"]))
    pairs = fetch(select(cells, ["drug_key", "event_key", "other_drugs"]).distinct())
    return result(session, adjusted_odds_ratios(pairs, counts, level))
