"""The `pvmart` command."""

import click
import duckdb

_TOP_SIGNALS = """
    select dataset, drug, event, n_both, round(ror, 1) as ror, round(ic_lower, 2) as ic_lower,
        round(ebgm, 1) as ebgm
    from signals
    where drug not like 'synth%' or not (select bool_or(is_synthetic) from load_audit)
    qualify row_number() over (partition by dataset order by ic_adjusted_lower desc) <= 5
    order by dataset, ic_adjusted_lower desc
"""


@click.group()
@click.version_option()
def main() -> None:
    """A SQL-first pharmacovigilance warehouse."""


@main.command()
@click.argument("warehouse", type=click.Path(exists=True, dir_okay=False))
def top(warehouse: str) -> None:
    """Print each dataset's strongest signals."""
    with duckdb.connect(warehouse, read_only=True) as connection:
        connection.sql(_TOP_SIGNALS).show(max_width=140, max_rows=100)
        if connection.sql("select 1 from load_audit where is_synthetic").fetchone():
            click.echo("These data are synthetic. They say nothing about any real medicine.")
