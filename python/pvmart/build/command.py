"""The steps of `pvmart build`."""

import gc
import json
import os
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

import click
import yaml
from filelock import FileLock, Timeout

from pvmart.build.changes import Changes, find_changes, is_built_as_planned, record_saved_models
from pvmart.build.draft import Draft
from pvmart.build.memory import thread_arguments
from pvmart.build.plan import Plan
from pvmart.build.summary import summarise
from pvmart.errors import InputError
from pvmart.landing.run import Inputs, refuse_unknown_vars
from pvmart.project import prepare_dbt, project_folder
from pvmart.warehouse import warehouse_path

if TYPE_CHECKING:
    from pvmart.build.runner import Runner

_SELECTING = ("-s", "-m", "--select", "--model", "--exclude", "--resource-type")


def build_warehouse(arguments: Sequence[str], variables: str, is_full: bool) -> None:
    """`arguments` are passed on to dbt, and `variables` is the YAML of its `--vars`."""
    warehouse = warehouse_path()
    work_folder = prepare_dbt(warehouse)
    given = _read_vars(variables)
    defaults = yaml.safe_load((project_folder() / "dbt_project.yml").read_text())["vars"]
    refuse_unknown_vars(list(given), list(defaults))
    settings = defaults | given
    data_folder = os.environ.get("PVMART_DATA", "")
    inputs = Inputs(
        data_folder,
        settings["work_folder"] or str(work_folder),
        is_synthetic=not (data_folder or settings["input_tables"]),
        date_order=settings["date_order"],
        input_tables=settings["input_tables"],
    )
    is_selected = any(argument.startswith(_SELECTING) for argument in arguments)
    try:
        with (
            FileLock(work_folder / "build.lock", timeout=0),
            Draft(warehouse, work_folder) as draft,
        ):
            with draft.reading_warehouse() as earlier:
                changes = find_changes(None if is_full else earlier, inputs, settings)
                if earlier and changes.is_nothing and not is_selected:
                    click.echo(f"Nothing has changed since {warehouse} was built.")
                    return click.echo("\n".join(summarise(earlier, draft.notices())))
            threads = thread_arguments(changes.input_bytes)
            click.echo(f"Building {warehouse}")
            draft.start()
            os.environ |= {"PVMART_DRAFT": str(draft.path), "PVMART_WORK": str(work_folder)}
            runner = _start_dbt([*threads, *arguments], given)
            if is_selected:
                runner.build_selection()
            while not (is_selected or _build_changes(runner, draft, changes, data_folder)):
                click.echo("A file was saved during the build, so it starts again.")
                changes = find_changes(None, inputs, settings)
            draft.publish()
            with draft.reading_warehouse() as built:
                click.echo("\n".join(summarise(built, draft.notices())) if built else "")
    except Timeout:
        raise InputError(f"Another build of {warehouse} is running. Wait for it to end.") from None


def _read_vars(text: str) -> dict[str, Any]:
    try:
        given = yaml.safe_load(text) or {}
    except yaml.YAMLError:
        given = None
    if not isinstance(given, dict):
        raise InputError("--vars must be a YAML mapping, such as '{min_reports: 5}'.")
    # YAML reads 2024-07-01 as a date, and the last build's settings are kept as JSON.
    return json.loads(json.dumps(given, default=str))


def _start_dbt(arguments: Sequence[str], given: dict[str, Any]) -> "Runner":
    # dbt takes seconds to import, which a build with nothing to do should not pay. What it loads
    # lives to the end, so scanning that for garbage would be wasted too.
    gc.disable()
    try:
        from pvmart.build.runner import Runner

        return Runner(arguments, given)
    finally:
        gc.enable()


def _build_changes(runner: "Runner", draft: Draft, changes: Changes, data_folder: str) -> bool:
    """Gives whether the files were still those of the plan."""
    plan = Plan(runner.manifest, changes)
    models, done, emptied = plan.to_run(), set(), plan.emptied
    if compared := plan.compared():
        before, done = _digests(draft, compared), models & plan.with_ancestors(compared)
        runner.build(done, {"current": (), "empty": emptied})
        after, emptied = _digests(draft, compared), set()
        models = plan.to_run([name for name in compared if before[name] == after[name]]) - done
    runner.build(models, {"current": plan.models.keys() - models, "empty": emptied})
    with draft.connect() as built:
        record_saved_models(built, changes, data_folder)
        return is_built_as_planned(built, changes)


def _digests(draft: Draft, models: Collection[str]) -> dict[str, Any]:
    query = "select count(*), sum(hash(t)) from main_work.{} as t"
    with draft.connect() as connection:
        return {name: connection.sql(query.format(name)).fetchall() for name in models}
