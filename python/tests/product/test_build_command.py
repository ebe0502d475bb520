"""`pvmart build` runs only what has changed, and never shows or leaves half of a build."""

import json
import re
import resource
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import pytest
import yaml
from dbt.contracts.graph.manifest import Manifest

from pvmart.build.changes import Changes
from pvmart.build.draft import Draft
from pvmart.build.memory import thread_arguments
from pvmart.build.plan import Plan
from pvmart.errors import InputError
from warehouse import PROJECT, lines, result_tables

ROWS = [
    f"{n},{drug},{event}"
    for n, (drug, event) in enumerate(
        [("warfarin", "melaena")] * 4 + [("apixaban", "rash")] * 3 + [("aspirin", "nausea")] * 9
    )
]
FILES = {
    "reports/r.csv": lines("report_id,drug,event", *ROWS),
    "definitions/watchlist.csv": lines("drug,event", "warfarin,melaena", "asprin,nausea"),
}
MORE = {"reports/r.csv": FILES["reports/r.csv"] + "100,warfarin,melaena\n"}
RECORDS = {
    "ehr/patients.csv": lines("patient_id,birth_year", "1,1940"),
    "ehr/prescriptions.csv": lines("patient_id,date,drug", "1,2020-01-01,warfarin"),
    "ehr/events.csv": lines("patient_id,date,code,code_system", "1,2020-01-10,K92.2,icd10"),
}
N_BOTH = "select n_both from signals where drug = 'warfarin' and dataset = 'r'"
CLIENT = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "True")
for sql in sys.stdin:
    print(connection.execute(sql).fetchall(), flush=True)
"""


@pytest.fixture(scope="module")
def built(new_warehouse):
    warehouse = new_warehouse(FILES)
    warehouse.output = warehouse.pvmart("build")
    return warehouse


@pytest.fixture
def copy(built, new_warehouse):
    return new_warehouse({"": built.data})


def models_run(warehouse):
    path = warehouse.data / "pvmart.duckdb.work/target/run_results.json"
    keys = (result["unique_id"].split(".") for result in json.loads(path.read_text())["results"])
    return {key[2] for key in keys if key[0] == "model"}


def differences(one, other):
    ours, theirs = result_tables(one.path), result_tables(other.path)
    return [name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name)]


@contextmanager
def client(warehouse, read_only):
    """Another program with the warehouse open. Gives a function that runs SQL in it."""
    command = [sys.executable, "-c", CLIENT, warehouse.path, str(read_only)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as program:

        def ask(sql):
            print(sql, file=program.stdin, flush=True)
            return program.stdout.readline().strip()

        assert ask("select 1") == "[(1,)]"
        ask.kill = program.kill
        yield ask


def test_a_build_ends_with_what_was_loaded_the_warnings_and_the_next_command(built):
    output = built.output
    assert len(output.splitlines()) < 25
    assert re.search(
        r"Signals: \d+ built.*reports/ +16 rows.*The nearest name is aspirin.*Next: `pvmart serve`",
        output,
        re.DOTALL,
    )


def test_areas_with_no_input_are_skipped_and_the_results_are_those_of_dbt(built, new_warehouse):
    assert not models_run(built) & {"int_exposures", "int_note_mentions", "roc_summary"}
    whole = new_warehouse(FILES).build()
    assert differences(built, whole) == []
    assert built.rows("from pair_evidence('warfarin', 'bleeding')") == whole.rows(
        "from pair_evidence('warfarin', 'bleeding')"
    )


def test_each_change_runs_only_what_it_reaches_and_gives_what_a_whole_build_does(
    copy, new_warehouse
):
    stamp = copy.path.stat().st_mtime_ns
    assert "Nothing has changed" in copy.pvmart("build")
    assert copy.path.stat().st_mtime_ns == stamp

    edited = {"definitions/watchlist.csv": lines("drug,event", "Eliquis,rash")}
    copy.write(edited).pvmart("build")
    assert "signal_cases" in models_run(copy)
    assert not models_run(copy) & {
        "core_cases",
        "int_report_pairs",
        "int_group_scores",
        "key_features",
    }
    assert copy.rows("from watchlist") == [("r", "apixaban", "rash")]

    copy.pvmart("build", "--vars", "min_reports: 5")
    assert "signals" in models_run(copy) and "int_pair_scores" not in models_run(copy)

    copy.write(RECORDS).pvmart("build", "--vars", "min_reports: 5")
    whole = new_warehouse(FILES | edited | RECORDS).build(vars={"min_reports": 5})
    assert copy.rows("select event from self_controlled_signals") == [("K92.2",)]
    assert differences(copy, whole) == []


def test_an_input_that_is_taken_away_leaves_nothing_behind(built, copy):
    copy.write(RECORDS).pvmart("build")
    for name in RECORDS:
        (copy.data / name).unlink()
    copy.pvmart("build")
    assert differences(copy, built) == []
    assert copy.rows("from main_work.core_patients") == []


def test_every_var_that_a_model_uses_reruns_it(demo):
    """A var whose name a macro put together from parts would be missed."""
    packed = (demo.root / "target/partial_parse.msgpack").read_bytes()
    manifest = Manifest.from_msgpack(packed)
    present = {"faers_demo", "ehr_events", "notes", "known_effects"}
    unchanged = Plan(manifest, Changes(present, False, were_present=present)).to_run()
    settings = yaml.safe_load((PROJECT / "dbt_project.yml").read_text())["vars"]
    # Landing reads the first two, and the report reads the third from `build_info`.
    for name in settings.keys() - {"date_order", "work_folder", "shared_columns"}:
        changes = Changes(present, False, settings={name}, were_present=present)
        assert Plan(manifest, changes).to_run() > unchanged, name
    code = "".join(
        p.read_text() for d in ("macros", "models") for p in (PROJECT / d).rglob("*.sql")
    )
    assert not re.findall(r"var\([^)]*~", code)


def test_an_error_comes_last_and_a_failure_a_kill_or_a_full_disk_changes_nothing(built, copy):
    before = copy.write(MORE).path.read_bytes()
    with copy.start_pvmart("build") as process:
        next(line for line in process.stdout if "Inputs: read" in line)
        assert "Another build" in copy.pvmart("build", succeeds=False)
        process.kill()

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 2**16,) * 2)

    assert "Traceback" not in copy.pvmart("build", succeeds=False, preexec_fn=fill_disk)
    copy.write({"definitions/studies.yml": "one: {subset: {drug: warfarn}}"})
    assert (
        copy.pvmart("build", succeeds=False)
        .splitlines()[-1]
        .startswith("Error: studies.yml, study one: r has no drug warfarn. Nearest: warfarin")
    )
    assert copy.path.read_bytes() == before


def test_a_reader_does_not_block_a_build_and_a_file_saved_as_it_starts_counts(copy):
    copy.write({"definitions/watchlist.csv": lines("drug,event", "Eliquis,rash")})
    with client(copy, read_only=True) as ask:
        with copy.start_pvmart("build") as process:
            # The plan is made by now, and dbt has yet to read the files.
            next(line for line in process.stdout if "Building" in line)
            copy.write(MORE)
            assert "saved during the build" in process.communicate()[0]
        assert (ask(N_BOTH), copy.rows(N_BOTH)) == ("[(4,)]", [(5,)])


def test_what_a_writer_saves_before_during_and_after_a_build_is_kept(copy):
    with client(copy.write(MORE), read_only=False) as ask:
        ask("create table mine as select 1 as n; create table gone as select 1")
        ask("create view my_signals as from signals; create macro twice(n) as 2 * n")
        with copy.start_pvmart("build") as process:
            next(line for line in process.stdout if "Inputs: read" in line)
            ask(
                "insert into mine values (2); drop table gone; "
                "create schema s; create table s.t (n int)"
            )
            output = process.communicate()[0]
        assert process.returncode == 0 and "has the earlier pvmart.duckdb open" in output
        assert copy.rows("select twice(sum(n)) from mine") == [(6,)]
        assert copy.rows("select n_both from my_signals where drug = 'warfarin'") == [(5,)]
        assert (
            copy.rows("from s.t")
            == copy.rows("from duckdb_tables() where table_name = 'gone'")
            == []
        )
        ask("create table late as select 3")
    assert copy.rows(N_BOTH) == [(5,)]
    [kept] = re.findall(r"(\S+) was written to after a build", copy.pvmart("build"))
    with duckdb.connect(kept, read_only=True) as earlier:
        assert earlier.sql("from late").fetchall() == [(3,)]


def test_a_table_of_the_user_with_the_name_of_a_result_is_not_replaced(new_warehouse):
    warehouse = new_warehouse(FILES)
    with duckdb.connect(warehouse.path) as connection:
        connection.execute("create table evidence as select 'mine'")
    assert "a table of your own called main.evidence" in warehouse.pvmart("build", succeeds=False)
    assert warehouse.rows("from evidence") == [("mine",)]


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({"pvmart.duckdb.work": "a file"}, (), "pvmart.duckdb.work cannot be written"),
        ({}, ("--vars", "min_report: 50"), "The nearest is min_reports"),
    ],
)
def test_a_wrong_start_gives_one_sentence(new_warehouse, files, arguments, message):
    [line] = new_warehouse(FILES | files).pvmart("build", *arguments, succeeds=False).splitlines()
    assert message in line


def test_the_log_of_a_program_that_kept_an_earlier_file_stays_out_of_the_next(new_warehouse):
    warehouse = new_warehouse({"work/README": ""})
    duckdb.connect(warehouse.path).close()

    def replace():
        with Draft(warehouse.path, warehouse.data / "work") as draft:
            draft.start()
            draft.publish()

    with client(warehouse, read_only=False) as ask:
        replace()
        ask("create table late as select 3")
        replace()
    assert warehouse.rows("show tables") == []
    kept = (warehouse.data / "work/replaced").glob("*/*.duckdb")
    assert [duckdb.connect(path).sql("from late").fetchall() for path in kept] == [[(3,)]]


def test_what_a_killed_writer_had_committed_is_kept(new_warehouse):
    warehouse = new_warehouse({"work/README": ""})
    with (
        client(warehouse, read_only=False) as ask,
        Draft(warehouse.path, warehouse.data / "work") as draft,
    ):
        ask("create table early as select 1")
        draft.start()
        draft.publish()
        ask("create table late as select 3")
        ask.kill()
    [notice] = draft.notices()
    assert duckdb.connect(notice.split()[0]).sql("from late").fetchall() == [(3,)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["-s", "signls"], "matches no model"), (["--empty", "-f"], "look whole")],
)
def test_arguments_that_would_leave_no_results_are_refused(copy, arguments, message):
    before = copy.path.read_bytes()
    assert message in copy.pvmart("build", *arguments, succeeds=False).splitlines()[-1]
    assert copy.path.read_bytes() == before


def test_inputs_larger_than_memory_are_built_one_model_at_a_time(monkeypatch):
    monkeypatch.setenv("PVMART_MEMORY_LIMIT", "8GB")
    assert thread_arguments(7 * 10**9) == ()
    assert thread_arguments(9 * 10**9) == ("--threads", "1")
    monkeypatch.setenv("PVMART_MEMORY_LIMIT", "plenty")
    with pytest.raises(InputError, match="PVMART_MEMORY_LIMIT is plenty"):
        thread_arguments(0)
