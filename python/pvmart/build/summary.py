"""What a build says as it ends."""

from collections.abc import Iterable, Iterator

import duckdb

_WARNINGS_SHOWN = 20
_LOADED = """
    select if(status = 'table', file, split_part(file, '/', 1) || '/') as place,
        count(*) filter (status = 'loaded'), sum(rows_loaded)
    from main_work.stg_audit__files
    where status in ('loaded', 'table')
    group by place
    order by place
"""
_COUNTED = """
    select dataset, max_by(reports_left, step_number), max(reports_left) from report_funnel
    group by dataset
    order by dataset
"""
_MAPPED = """
    select dataset, sum(if(source = 'as written', 0, n_rows)) / sum(n_rows)
    from (
        select distinct dataset, spelling_key, source, n_rows from main_work.core_drug_names
        where dataset != 'vaers'
    )
    group by dataset
    order by dataset
"""


def summarise(warehouse: duckdb.DuckDBPyConnection, notices: Iterable[str]) -> Iterator[str]:
    info = dict(warehouse.sql("select name, value from build_info").fetchall())
    if info.get("status") != "finished":
        yield "\nThe selected tables are built, and others may be out of date."
        yield from (f"Warning: {notice}" for notice in notices)
        yield "Next: `pvmart build`, to bring them all up to date."
        return
    yield "\nLoaded (synthetic data):" if info["is_synthetic"] == "true" else "\nLoaded:"
    for place, n_files, n_rows in warehouse.sql(_LOADED).fetchall():
        files = f" in {n_files:,} file{'s' * (n_files > 1)}" if n_files else ""
        yield f"  {place:<16} {n_rows:,} rows{files}"
    for dataset, n_counted, n_loaded in warehouse.sql(_COUNTED).fetchall():
        yield f"  In the dataset {dataset}, {n_counted:,} of {n_loaded:,} reports count."
    for dataset, share in warehouse.sql(_MAPPED).fetchall():
        yield f"  {share:.0%} of the drug rows in {dataset} are mapped to ingredients."
    stored = warehouse.sql("select message from build_warnings order by kind, subject, message")
    warnings = [*notices, *(message for (message,) in stored.fetchall())]
    yield "\nWarnings:" if warnings else "\nNo warnings."
    yield from (f"  {warning}" for warning in warnings[:_WARNINGS_SHOWN])
    if len(warnings) > _WARNINGS_SHOWN:
        yield f"  The table build_warnings has {len(warnings) - _WARNINGS_SHOWN:,} more."
    yield "\nNext: `pvmart serve` to explore, `pvmart report` to share, or `pvmart top`."
