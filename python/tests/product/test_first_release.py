"""What worked with version 0.1.0, and what it stored, still works."""

import io
import os
import subprocess
import tarfile

import duckdb
import pytest

from pvmart.simulate.emergency import write_emergency_care
from pvmart.simulate.practice import catalogue_practice
from pvmart.simulate.records import draw_records
from warehouse import DBT, PROJECT, code_blocks, lines

RELEASE = "8e1d60d"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=PROJECT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this copy of the project lacks the commit {RELEASE}")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def test_every_query_in_its_manual_gives_rows(release, demo):
    pages = [release / "README.md", *sorted(release.glob("docs/*.md"))]
    queries = [query for page in pages for query in code_blocks(page, "sql")]
    assert len(queries) > 30
    assert [query for query in queries if not demo.rows(query)] == []


def test_a_data_folder_warehouse_and_note_model_that_it_wrote_build_whole(release, new_warehouse):
    warehouse = new_warehouse(
        {
            "reports/r.csv": lines("report_id,drug,event", "1,Coumadin,rash", "2,aspirin,nausea"),
            "definitions/studies.yml": "version: 1\nmine: {subset: {drug: Coumadin}}",
            "definitions/watchlist.csv": lines("drug,event", "Coumadin,rash"),
        }
    )
    records = draw_records(catalogue_practice(n_events=200, seed=1), n_patients=1_500, seed=1)
    records.write(warehouse.data / "ehr")
    write_emergency_care(warehouse.data, records, n_visits=150, seed=1)
    settings = "{note_folds: 2, note_selection_seeds: 1, note_forest_trees: 5}"
    first_build = subprocess.run(
        [DBT, "run", "--project-dir", release, "--profiles-dir", release, "--vars", settings],
        env=os.environ
        | {"PYTHONPATH": str(release / "python"), "PVMART_DATA": str(warehouse.data)}
        | {"PVMART_DATABASE": ""},
        capture_output=True,
        text=True,
    )
    assert first_build.returncode == 0, first_build.stdout
    with duckdb.connect(warehouse.path) as connection:
        connection.execute("create table mine as from signals where dataset = 'r'")
        connection.execute("create table main_work.my_scratch as select 1")
    kept = [
        "from mine order by all",
        "from main_work.my_scratch",
        "select drug, event, n_both from signals where dataset = 'r' order by all",
        "select study, n_subset from study_subsets",
        "select model, strategy, file from note_models where model != 'rule' order by all",
    ]
    before = [warehouse.rows(query) for query in kept]
    [saved] = (warehouse.data / "note_models").iterdir()
    content = saved.read_bytes()

    warehouse.pvmart("build", "--vars", f"note_model_file: {saved.name}")
    assert all(before) and [warehouse.rows(query) for query in kept] == before
    assert saved.read_bytes() == content
    assert warehouse.rows("from note_predictions where model = 'cart'")
    assert not warehouse.rows("from information_schema.tables where table_name = 'int_cases'")
