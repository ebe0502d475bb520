"""Builds the demo on Spark, with two executor processes, and compares it with DuckDB's."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pytest
from dbt.cli.main import dbtRunner

from benchmarks.spark_events import read_events, record_events, work_by_model
from pvmart.engine import collect_batches, fetch, map_batches, result, stream_summaries
from pvmart.spark.session import open_session
from spark.comparison import differences
from warehouse import PROJECT, Warehouse, result_tables

PROFILE = PROJECT / "profiles" / "spark"
READER = {
    "spark.sql.shuffle.partitions": "2",
    "spark.driver.maxResultSize": "0",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m",
}
# Each model that scores or matches row by row, and the table that it reads.
ROW_WISE = {
    "int_pair_scores": "int_report_pairs",
    "int_group_scores": "int_report_group_pairs",
    "int_self_controlled_scores": "int_self_controlled_counts",
    "int_key_feature_scores": "int_key_feature_counts",
    "int_chance_features": "int_report_features",
    "int_note_mentions": "int_note_texts",
    "note_predictions": "int_note_vectors",
}
JOINS_AND_COUNTS = [
    "core_cases",
    "int_report_pairs",
    "int_exposure_windows",
    "int_key_feature_counts",
]


@dataclass
class Builds:
    root: Path
    duckdb: dict
    spark: dict
    session: object


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    on_spark, on_duckdb = (Warehouse(tmp_path_factory.mktemp("demo"), is_demo=True) for _ in "ab")
    root = on_spark.root
    with ThreadPoolExecutor() as pool:
        built = pool.submit(on_duckdb.build)
        process = on_spark.dbt("build", profiles=PROFILE, env=record_events(root / "conf"))
        built.result()
    assert process.returncode == 0, process.stdout[-8000:]

    # The build's Spark has ended. This is another, as an analyst would start it afterwards.
    session = open_session(root / "demo.spark", READER)
    names = [row.tableName for row in session.sql("show tables in pvmart").collect()]
    tables = {name: fetch(session.table(f"pvmart.{name}")) for name in names}
    # It lists pvmart's tables under their schemas, which the two profiles name differently.
    values = pc.replace_substring(tables["build_info"]["value"], '"pvmart', '"main')
    tables["build_info"] = tables["build_info"].set_column(1, "value", values)
    return Builds(root, result_tables(on_duckdb.path), tables, session)


@pytest.fixture(scope="module")
def events(builds):
    return read_events(builds.root / "conf")


@pytest.fixture
def dbt(builds, monkeypatch):
    """Runs another dbt command on the Spark demo, in this process to spare a start of Java."""
    monkeypatch.chdir(builds.root)
    monkeypatch.setenv("PVMART_DATA", "")
    folders = {
        "project-dir": PROJECT,
        "profiles-dir": PROFILE,
        "target-path": builds.root / "target",
        "log-path": builds.root / "logs",
    }
    options = [f"--{name}={path}" for name, path in folders.items()]
    return lambda *arguments: dbtRunner().invoke([*arguments, *options])


def test_every_result_table_agrees(builds):
    assert builds.spark.keys() == builds.duckdb.keys()
    assert {path.stem for path in PROJECT.glob("models/marts/*/*.sql")} <= builds.spark.keys()
    found = {name: differences(table, builds.spark[name]) for name, table in builds.duckdb.items()}
    assert not "\n".join(f"{name}: {line}" for name in found for line in found[name])


@pytest.mark.parametrize(
    "change",
    [
        {"n": [1, 3]},
        {"n": [1.0, 2.0]},
        {"score": [0.500002, None]},
        {"score": [0.5, float("nan")]},
        {"extra": [1, 2]},
        {"n": [1], "score": [0.5]},
    ],
)
def test_the_comparison_notices_a_change(change):
    columns = {"n": [1, 2], "score": [0.5, None]}
    assert not differences(pa.table(columns), pa.table({"n": [2, 1], "score": [None, 0.5000001]}))
    assert differences(pa.table(columns), pa.table(columns | change))


def test_two_executors_run_on_loopback_without_a_ui(events):
    added = [event["Executor Info"]["Host"] for event in events if "Executor Info" in event]
    settings = next(event["Spark Properties"] for event in events if "Spark Properties" in event)
    assert added == ["127.0.0.1", "127.0.0.1"]
    assert settings["spark.driver.host"] == "127.0.0.1"
    assert settings["spark.ui.enabled"] == "false"


def test_joins_and_counts_run_on_both_executors(events):
    work = work_by_model(events)
    assert set().union(*(each.executors for each in work.values())) == {"0", "1"}
    for name in JOINS_AND_COUNTS:
        assert work[name].rows_shuffled > 0, name
    assert set().union(*(work[name].executors for name in JOINS_AND_COUNTS)) == {"0", "1"}


@pytest.mark.parametrize(("model", "source"), ROW_WISE.items())
def test_executors_pass_every_row_through_python(builds, events, model, source):
    n_rows = builds.session.table(f"pvmart_work.{source}").count()
    assert work_by_model(events)[model].rows_through_python >= n_rows > 0


def test_transforms_run_outside_the_driver_in_batches_of_the_size_asked(builds):
    def describe(rows):
        return pa.table({"process": [os.getpid()], "n_rows": [len(rows)]})

    numbers = builds.session.range(25_000, numPartitions=1)
    summaries = pa.concat_tables(stream_summaries(numbers, describe, batch_rows=20_000))
    assert summaries["n_rows"].to_pylist() == [20_000, 5_000]
    assert os.getpid() not in summaries["process"].to_pylist()
    assert collect_batches(numbers.limit(0), describe).shape == (0, 2)


@pytest.mark.parametrize("n_rows", [0, 3])
def test_awkward_values_survive_a_round_trip(builds, n_rows):
    table = pa.table({"text": ["it's ${x} \\ é", "", None], "n": [2**62 + 1, 0, None]})[:n_rows]
    assert fetch(map_batches(result(builds.session, table), lambda rows: rows)) == table


def test_docs_describe_the_tables_of_an_earlier_build(dbt):
    catalog = dbt("docs", "generate", "--no-compile").result
    assert "ebgm_lower" in catalog.nodes["model.pvmart.signals"].columns


def test_a_later_run_that_fails_puts_back_the_tables_that_it_replaced(builds, dbt):
    before = fetch(builds.session.table("pvmart_work.int_chance_features"))
    selection = ["--select", "int_chance_features", "int_priors"]
    where = "describe table extended pvmart_work.int_priors"
    created = builds.session.sql(where).filter("col_name = 'Created Time'").collect()
    run = dbt("run", *selection, "--vars", "key_feature_seed: -1").result
    outcomes = {each.node.name: each for each in run.results}
    assert outcomes["int_priors"].status == "success"
    assert "key_feature_seed must be a whole number" in outcomes["int_chance_features"].message
    assert "Traceback" not in outcomes["int_chance_features"].message
    assert len(before) and fetch(builds.session.table("pvmart_work.int_chance_features")) == before
    assert builds.session.sql(where).filter("col_name = 'Created Time'").collect() == created != []
    priors = fetch(builds.session.table("pvmart.ebgm_priors"))
    assert not differences(builds.duckdb["ebgm_priors"], priors)


SUPPLIED = {
    "ehr_patients": "select id as patid, 1950 as yob, 'female' as gender from range(40) as t (id)",
    "ehr_prescriptions": """
        select id as patient_id, date '2020-01-01' as date,
            case when id < 20 then 'Coumadin' when id < 39 then 'aspirin' else 'N/A' end as drug
        from range(40) as t (id)
    """,
    "ehr_events": """
        select id as patient_id, case when id = 0 then 'never' else '15/01/2020' end as date,
            'K92.2' as code, 'ICD-10-GM' as `Code System`
        from range(12) as t (id)
    """,
}


def test_tables_in_the_metastore_are_read_by_the_rules_for_files(builds, dbt, tmp_path):
    builds.session.sql("create schema gp")
    for name, query in SUPPLIED.items():
        builds.session.sql(query).repartition(2).write.saveAsTable(f"gp.{name}")
    settings = {"input_tables": {name: f"gp.{name}" for name in SUPPLIED}}
    settings |= {"work_folder": str(tmp_path / "work"), "ehr_windows": [60]}
    # The demo's warehouse refuses other data, so this build starts as if there were none.
    for name in ("pvmart", "pvmart_work"):
        builds.session.sql(f"drop schema {name} cascade")
    run = dbt(
        "run", "--select", "+signals", "+load_audit", "+record_audit", "--vars", str(settings)
    )
    assert run.success, run.exception or [r.message for r in run.result if r.status == "error"]

    def rows(sql):
        return sorted(map(tuple, builds.session.sql(sql).collect()))

    assert rows("select dataset, drug, event, n_both, n_drug, n_total from pvmart.signals") == [
        ("ehr_60d", "warfarin", "K92.2", 11, 20, 39)
    ]
    assert ("gp.ehr_events", 11, 1) in rows(
        "select file, rows_loaded, rows_rejected from pvmart.load_audit"
    )
    assert rows("select finding, n_rows from pvmart.record_audit where is_rejected") == [
        ("no drug", 1)
    ]
