"""Builds that are killed, run out of disk, meet a lock or are refused."""

import resource
import shutil
import subprocess
import sys

import duckdb
import pytest

from pvmart.errors import InputError
from pvmart.simulate.faers import write_faers
from pvmart.simulate.reports import World
from pvmart.warehouse import open_finished
from warehouse import PROJECT, Warehouse

MAIN_JOB = ("run", "--select", "+signals")
SIGNALS = "from signals order by all"


def status(warehouse):
    return warehouse.rows("select value from build_info where name = 'status'")[0][0]


def inputs(warehouse):
    return {path.name: path.read_bytes() for path in warehouse.data.glob("faers/*")}


@pytest.fixture(scope="module")
def built(new_warehouse):
    warehouse = new_warehouse({})
    write_faers(warehouse.data / "faers", World(60, 100, seed=5), "2018Q3", 3, 1_500, seed=5)
    return warehouse.build("+signals")


@pytest.fixture
def copy(built, tmp_path):
    shutil.copytree(built.data, tmp_path / "data")
    return Warehouse(tmp_path)


def test_a_partial_build_says_so_and_is_refused_by_readers(built):
    info = dict(built.rows("from build_info"))
    assert (info["status"], info["setting.min_reports"], info["is_synthetic"]) == (
        "partial",
        "3",
        "false",
    )
    assert '"load_audit"' in info["models_out_of_date"]
    assert '"signals"' not in info["models_out_of_date"]
    assert sum(name.startswith("input.faers/") for name in info) == 22
    with pytest.raises(InputError, match="missing or out of date"):
        open_finished(built.path)


def test_after_kills_and_a_full_disk_the_next_build_is_right(built, tmp_path):
    # The late quarter has follow-ups and deletions of earlier cases, and arrives amid disasters.
    warehouse = Warehouse(tmp_path).write({"faers": built.data / "faers"})
    last = warehouse.data / "faers/faers_ascii_2019q1.zip"
    aside = last.rename(tmp_path / "aside.zip")
    warehouse.build("+signals")
    aside.rename(last)

    for stage in ("stg_faers__cases", "core_case_drugs", "int_pair_scores"):
        with warehouse.start(*MAIN_JOB) as process:
            next(line for line in process.stdout if "START" in line and stage in line)
            process.kill()
        assert status(warehouse) == "unfinished"
        with pytest.raises(InputError, match="did not finish"):
            open_finished(warehouse.path)

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20))

    no_room = ("--no-write-json", "--log-level-file", "none")
    assert warehouse.dbt(*MAIN_JOB, *no_room, preexec_fn=fill_disk).returncode != 0

    assert warehouse.build("+signals").rows(SIGNALS) == built.rows(SIGNALS)
    assert inputs(warehouse) == inputs(built)


def test_bad_input_gives_one_message_and_leaves_the_results(built, copy):
    copy.write({"faers/faers_ascii_2019q2.zip": inputs(built)["faers_ascii_2019q1.zip"][:9000]})
    process = copy.dbt("run")
    assert process.returncode != 0
    assert (
        "faers/faers_ascii_2019q2.zip is damaged or cut short"
        in process.stdout.strip().splitlines()[-1]
    )
    assert "Traceback" not in process.stdout
    assert "SKIP" not in process.stdout
    assert (status(copy), copy.rows(SIGNALS)) == ("failed", built.rows(SIGNALS))


def test_the_demo_never_overwrites_a_users_warehouse(built, copy):
    process = copy.dbt("run", env={"PVMART_DATA": "", "PVMART_DATABASE": "data/pvmart.duckdb"})
    assert process.returncode != 0
    assert "the demo would overwrite it" in process.stdout
    assert copy.rows("from build_info") == built.rows("from build_info")


def test_a_lock_gives_one_sentence(copy):
    command = [sys.executable, "-c", "from pvmart.cli import main; main()", "dbt", "run"]
    variables = {"PVMART_DATA": "data", "PYTHONPATH": str(PROJECT / "python")}
    with duckdb.connect(copy.path, read_only=True):
        process = subprocess.run(
            command, cwd=copy.root, env=variables, text=True, capture_output=True
        )
    assert (process.returncode, process.stdout) == (1, "")
    assert process.stderr == (
        "Error: data/pvmart.duckdb is open in another program; close it and try again.\n"
    )
