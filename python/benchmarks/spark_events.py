"""Reads from Spark's event log what each dbt node did on the executors."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Work:
    executors: set[str] = field(default_factory=set)
    rows_written: int = 0
    bytes_written: int = 0
    rows_shuffled: int = 0
    bytes_shuffled: int = 0
    # Rows read by the stages that run a Python transform.
    rows_through_python: int = 0
    bytes_to_driver: int = 0


def record_events(folder: Path, more: Mapping[str, str] | None = None) -> dict[str, str]:
    """The environment under which Spark logs its events in `folder`, with `more` settings."""
    (folder / "events").mkdir(parents=True)
    settings = {
        **(more or {}),
        "spark.eventLog.enabled": "true",
        "spark.eventLog.dir": str(folder / "events"),
        "spark.eventLog.compress": "false",
        "spark.eventLog.rolling.enabled": "false",
    }
    lines = (f"{name} {value}\n" for name, value in settings.items())
    (folder / "spark-defaults.conf").write_text("".join(lines))
    return {"SPARK_CONF_DIR": str(folder)}


def read_events(folder: Path) -> list[dict]:
    [log] = (folder / "events").glob("[!.]*")
    wanted = tuple(
        f'{{"Event":"SparkListener{kind}"'
        for kind in ("EnvironmentUpdate", "ExecutorAdded", "StageSubmitted", "TaskEnd")
    )
    with log.open() as lines:
        return [json.loads(line) for line in lines if line.startswith(wanted)]


def work_by_model(events: list[dict]) -> dict[str, Work]:
    stages: dict[int, tuple[str, bool]] = {}
    models: dict[str, Work] = defaultdict(Work)
    for event in events:
        if event["Event"] == "SparkListenerStageSubmitted":
            node, stage = event["Properties"].get("spark.job.description", ""), event["Stage Info"]
            is_python = any("MapInArrow" in rdd.get("Scope", "") for rdd in stage["RDD Info"])
            if node.startswith("model."):
                stages[stage["Stage ID"]] = (node.split(".")[2], is_python)
        elif "Task Metrics" in event and event["Stage ID"] in stages:
            name, is_python = stages[event["Stage ID"]]
            work, metrics = models[name], event["Task Metrics"]
            work.executors.add(event["Task Info"]["Executor ID"])
            work.rows_written += metrics["Output Metrics"]["Records Written"]
            work.bytes_written += metrics["Output Metrics"]["Bytes Written"]
            work.rows_shuffled += metrics["Shuffle Write Metrics"]["Shuffle Records Written"]
            work.bytes_shuffled += metrics["Shuffle Write Metrics"]["Shuffle Bytes Written"]
            work.rows_through_python += is_python * (
                metrics["Input Metrics"]["Records Read"]
                + metrics["Shuffle Read Metrics"]["Total Records Read"]
            )
            work.bytes_to_driver += metrics["Result Size"]
    return dict(models)
