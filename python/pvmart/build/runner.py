"""Runs dbt in this process, with a line for each stage in place of dbt's own for each model."""

import json
import os
import re
import time
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import click
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from tqdm import tqdm

from pvmart.errors import InputError

_STAGES = {
    "disproportionality": "Signals",
    "signals": "Signals",
    "records": "Health records",
    "ehr": "Health records",
    "vigipoint": "vigiPoint",
    "notes": "Notes",
    "roc": "ROC",
    "assessment": "Watched pairs",
}
# What dbt, DuckDB and Python put around the sentence that a user needs.
_WRAPPING = re.compile(
    r"^\s*((Runtime|Compilation|Database) Error( in .*)?|Python model failed:|> (in|called by) .*)$"
    r"|^\s*(pvmart\.errors\.InputError|Invalid Input Error): ",
    re.MULTILINE,
)


class Runner:
    def __init__(self, arguments: Sequence[str], settings: Mapping[str, Any]) -> None:
        self._variables = ["--vars", json.dumps(settings, default=str)]
        self._arguments = arguments
        self.manifest = _invoke(dbtRunner(), "parse", *self._variables, "--no-write-json")

    def build(self, models: Collection[str], plan: Mapping[str, Collection[str]]) -> None:
        """Build these models with their tests. `plan` is for the macro `build_plan`."""
        os.environ["PVMART_PLAN"] = json.dumps({key: sorted(names) for key, names in plan.items()})
        # A bare name would also select every model in a folder of that name.
        nodes = [self.manifest.nodes[f"model.pvmart.{name}"] for name in sorted(models)]
        selection = ("--select", *(f"fqn:{'.'.join(node.fqn)}" for node in nodes))
        self._run(_Progress(nodes), *selection, "--exclude-resource-type", "unit_test")

    def build_selection(self) -> None:
        """Build what the user's own arguments select."""
        os.environ.pop("PVMART_PLAN", None)
        results = self._run(_Progress([]))
        if not any(each.node.resource_type == "model" for each in results):
            raise InputError("The selection matches no model. `pvmart dbt list` gives their names.")

    def _run(self, progress: "_Progress", *selection: str) -> Any:
        try:
            runner = dbtRunner(self.manifest, callbacks=[progress])
            return _invoke(runner, "build", *self._variables, *selection, *self._arguments)
        finally:
            progress.bar.close()
            DuckDBConnectionManager.close_all_connections()


class _Progress:
    def __init__(self, nodes: Sequence[Any]) -> None:
        self.stages = {node.unique_id: _stage(node) for node in nodes}
        self.sizes = Counter(self.stages.values())
        self.left, self.started = self.sizes.copy(), time.monotonic()
        layout = "{desc:<16}{bar:30} {n}/{total} {elapsed}"
        self.bar = tqdm(
            desc="Inputs", total=len(nodes), leave=False, disable=None, bar_format=layout
        )

    def __call__(self, event: Any) -> None:
        if event.info.name == "LogHookEndLine" and "on-run-start" in event.data.statement:
            self._say("Inputs", "read")
        elif event.info.name == "JinjaLogInfo" and not self.stages:
            click.echo(event.info.msg)
        elif event.info.name == "NodeFinished" and event.data.node_info.node_status == "success":
            self._count(self.stages.get(event.data.node_info.unique_id))

    def _count(self, stage: str | None) -> None:
        if stage:
            self.left[stage] -= 1
            self.bar.set_description_str(stage, refresh=False)
            self.bar.update()
            if not self.left[stage]:
                self._say(stage, f"{self.sizes[stage]} built")

    def _say(self, stage: str, outcome: str) -> None:
        with tqdm.external_write_mode():
            click.echo(f"{time.monotonic() - self.started:6.1f} s  {stage}: {outcome}")


def _stage(node: Any) -> str:
    layer, area = node.fqn[1:3]
    if layer in ("staging", "core"):
        return "Cases, names and patients"
    return _STAGES.get(area, "Listings and audit")


def _invoke(runner: dbtRunner, *arguments: str) -> Any:
    is_verbose = any(each.startswith(("--debug", "--log-level")) for each in arguments)
    # Rendering every statement into the log costs a tenth of a small build.
    quiet = () if is_verbose else ("--log-level", "none", "--log-level-file", "info")
    outcome: Any = runner.invoke([*arguments, *quiet])
    if outcome.success:
        return outcome.result
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise click.Abort
    faults = (
        [str(outcome.exception)]
        if outcome.exception
        else [
            each.message if each.status == "error" else f"The check {each.node.name} failed."
            for each in outcome.result
            if each.status in ("error", "fail")
        ]
    )
    sentences = (_WRAPPING.sub("", fault or "").strip() for fault in faults)
    raise InputError("\n".join(dict.fromkeys(sentences)))
