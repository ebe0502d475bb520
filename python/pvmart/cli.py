"""The `pvmart` command."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import duckdb

from pvmart import fetch
from pvmart.errors import InputError
from pvmart.project import DATA_ENTRIES, prepare_dbt
from pvmart.report.command import report
from pvmart.review.command import review
from pvmart.serve.command import serve
from pvmart.warehouse import connect, open_finished, warehouse_path

_PASS_ON = {"ignore_unknown_options": True}
# With these, dbt writes somewhere other than the warehouse file.
_OTHER_TARGET = ("--profile", "--project-dir")
_TOP_SIGNALS = """
    select dataset, drug, event, n_both, round(ror, 1) as ror, round(ic_lower, 2) as ic_lower,
        round(ebgm, 1) as ebgm
    from signals
    where dataset not like 'ehr_%' and is_ic_adjusted_signal
    qualify row_number() over (partition by dataset order by ic_adjusted_lower desc) <= 10
    order by dataset, ic_adjusted_lower desc
"""
_TOP_IN_RECORDS = """
    select dataset, drug, coalesce(description, event) as event, n_risk,
        round(ic_delta, 2) as ic_delta, round(ic_delta_lower, 2) as ic_delta_lower
    from self_controlled_signals
    where is_ic_delta_signal
    order by ic_delta_lower desc, drug, event
    limit 10
"""


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except (InputError, OSError, duckdb.OperationalError, duckdb.FatalException) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
@click.version_option()
def main() -> None:
    """A SQL-first pharmacovigilance warehouse. PVMART_DATA names the data folder."""


@main.command(context_settings=_PASS_ON)
@click.option("--vars", "variables", default="{}", help="Settings, such as '{min_reports: 5}'.")
@click.option("--full-refresh", "-f", is_flag=True, help="Build everything, changed or not.")
@click.argument("dbt_arguments", nargs=-1, type=click.UNPROCESSED)
def build(variables: str, full_refresh: bool, dbt_arguments: tuple[str, ...]) -> None:
    """Build what has changed in PVMART_DATA, or else the synthetic demo.

    Other arguments are passed on to `dbt build`.
    """
    if any(argument.startswith(_OTHER_TARGET) for argument in dbt_arguments):
        return _run_dbt(["build", "--vars", variables, *dbt_arguments])
    from pvmart.build.command import build_warehouse

    build_warehouse(dbt_arguments, variables, full_refresh)


@main.command(context_settings=_PASS_ON, add_help_option=False)
@click.argument("dbt_arguments", nargs=-1, type=click.UNPROCESSED)
def dbt(dbt_arguments: tuple[str, ...]) -> None:
    """Run any other dbt command on pvmart, such as `docs generate`."""
    _run_dbt(dbt_arguments)


def _run_dbt(arguments: Sequence[str]) -> None:
    warehouse = warehouse_path()
    if warehouse.exists():
        connect(warehouse).close()
    prepare_dbt(warehouse)
    # dbt takes seconds to import, which the other commands should not pay.
    from dbt.cli.main import cli

    cli(list(arguments), prog_name="dbt")


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Lay out a data folder, with example definitions. Existing files stay as they are."""
    for entry in DATA_ENTRIES:
        (folder / entry).mkdir(parents=True, exist_ok=True)
    shutil.copytree(
        Path(__file__).with_name("new_data_folder"),
        folder,
        copy_function=lambda source, target: (
            Path(target).exists() or shutil.copyfile(source, target)
        ),
        dirs_exist_ok=True,
    )
    click.echo(f"Add your files to {folder} as its README.md says, then set PVMART_DATA to it.")


@main.command("fetch-faers")
@click.argument("first")
@click.argument("last", required=False)
@click.option("--base-url", default=fetch.FDA_EXPORTS, show_default=True, help="FDA, or a mirror.")
def fetch_faers(first: str, last: str | None, base_url: str) -> None:
    """Download FAERS quarters, such as 2023Q1 2024Q4, into PVMART_DATA."""
    folder = _download_folder("faers")
    for quarter in fetch.quarters_between(first, last or first):
        click.echo(fetch.fetch_quarter(quarter, folder, base_url))


@main.command("fetch-vocabularies")
@click.argument("names", nargs=-1, type=click.Choice(list(fetch.VOCABULARIES)))
@click.option("--refresh", is_flag=True, help="Replace earlier downloads with the latest release.")
@click.option("--base-url", help="A mirror that has each vocabulary as NAME.zip.")
def fetch_vocabularies(names: tuple[str, ...], refresh: bool, base_url: str | None) -> None:
    """Download the open drug vocabularies, or the named ones, into PVMART_DATA."""
    folder, faults = _download_folder("vocabularies"), []
    for name in names or fetch.VOCABULARIES:
        # One publisher's fault is no reason to go without the others.
        try:
            click.echo(fetch.fetch_vocabulary(name, folder, base_url, refresh))
        except InputError as fault:
            faults.append(str(fault))
    if faults:
        raise InputError("\n".join(faults))


def _download_folder(entry: str) -> Path:
    if not os.environ.get("PVMART_DATA"):
        raise InputError("Set PVMART_DATA to the data folder that should hold the downloads.")
    return Path(os.environ["PVMART_DATA"], entry)


@main.command()
@click.argument("warehouse", required=False, type=click.Path(dir_okay=False, path_type=Path))
def top(warehouse: Path | None) -> None:
    """Print the strongest signals in each dataset of reports, or else in health records."""
    with open_finished(warehouse) as connection:
        is_synthetic = bool(connection.sql("from load_audit where is_synthetic").fetchall())
        found = (connection.sql(query) for query in (_TOP_SIGNALS, _TOP_IN_RECORDS))
        click.echo(next(filter(len, found), "No pair signals, in reports or in health records."))
        if is_synthetic:
            click.echo("These data are synthetic. They say nothing about any real medicine.")


main.add_command(report)
main.add_command(review)
main.add_command(serve)
