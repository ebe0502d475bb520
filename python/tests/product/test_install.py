"""pvmart outside its checkout: from a wheel, and as a package of another dbt project."""

import os
import shutil
import subprocess
import sys

import duckdb
import pytest
from click.testing import CliRunner

from pvmart.cli import main
from warehouse import DBT, PROJECT

# Loaded by Python as it starts: notes any attempt to reach another machine, and blocks it.
WATCH_NETWORK = """
import sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        with open("network.log", "a") as log:
            print(event, arguments, file=log)
        raise OSError("no network in this test")

sys.addaudithook(watch)
"""


def run(*command, cwd, succeeds=True, **variables):
    environment = os.environ | {"PVMART_DATA": "", "PVMART_DATABASE": "", **variables}
    process = subprocess.run(command, cwd=cwd, env=environment, text=True, capture_output=True)
    assert (process.returncode == 0) == succeeds, (process.stdout + process.stderr)[-6000:]
    return process.stdout


def fingerprints(path):
    """Each result table's size, and a hash of every bit of its rows in any order."""
    with duckdb.connect(path, read_only=True) as connection:
        return {
            name: connection.sql(f"select count(*), sum(hash(t)) from {name} as t").fetchall()[0]
            for (name,) in connection.sql("show tables").fetchall()
        }


def listing(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path: path.stat().st_mtime_ns for path in files}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the project's files as they are now."""
    folder = tmp_path_factory.mktemp("pvmart")
    names = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=PROJECT)
    for name in names.splitlines():
        if (PROJECT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(PROJECT / name, folder / name)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for arguments in [("init", "-b", "main"), ("add", "."), (*identity, "commit", "-m", "Copy")]:
        run("git", *arguments, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def installed_demo(repository, tmp_path_factory):
    """Installs a wheel built from a git URL, and runs `pvmart build` in an empty folder."""
    site, folder = tmp_path_factory.mktemp("site"), tmp_path_factory.mktemp("elsewhere")
    pip = (
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
    )
    run(*pip, "--target", site, f"git+{repository.as_uri()}", cwd=folder)
    (site / "sitecustomize.py").write_text(WATCH_NETWORK)
    before = listing(site)
    run(sys.executable, site / "bin/pvmart", "build", cwd=folder, PYTHONPATH=str(site))
    return site, before, folder


def test_an_installed_build_writes_only_beside_the_warehouse(installed_demo):
    site, before, folder = installed_demo
    assert listing(site) == before
    assert {path.name for path in folder.glob("demo*")} == {"demo.duckdb", "demo.duckdb.work"}
    assert str(site) in (folder / "demo.duckdb.work/target/manifest.json").read_text()


def test_a_build_uses_no_network(installed_demo):
    site, _, folder = installed_demo
    assert not (folder / "network.log").exists()
    look_up = "import socket; socket.getaddrinfo('localhost', 80)"
    run(sys.executable, "-c", look_up, cwd=site, succeeds=False, PYTHONPATH=str(site))
    assert (site / "network.log").read_text()


def test_two_builds_give_identical_tables_that_work_alone_under_any_name(
    installed_demo, demo, tmp_path
):
    folder = installed_demo[2]
    copy = shutil.copyfile(folder / "demo.duckdb", tmp_path / "renamed.duckdb")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        ours, theirs = fingerprints(copy), fingerprints(demo.path)
    assert ours["signals"][0] > 10_000
    assert ours == theirs


def test_init_lays_out_a_folder_and_overwrites_nothing(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert CliRunner().invoke(main, ["init", str(tmp_path)]).exit_code == 0
    assert (tmp_path / "README.md").read_text() == "mine"
    assert (tmp_path / "faers").is_dir()
    assert (tmp_path / "definitions/studies.yml.example").read_text().startswith("#")


def test_a_host_project_feeds_pvmart_and_shares_names_with_it(repository, tmp_path):
    host = shutil.copytree(PROJECT / "profiles/host_project", tmp_path / "host")
    (host / "packages.yml").write_text(
        f"packages: [{{git: '{repository.as_uri()}', revision: main}}]"
    )
    (host / "models").mkdir()
    (host / "models/reports.sql").write_text("""
        select * from (values
            (1, 'Eliquis', 'Rash', 'north'), (2, 'apixaban', 'rash', 'south'), (null, 'x', 'y', ''),
            (3, 'other', 'cough', 'north')
        ) as rows ("Report ID", drug, event, ward)
        union all select 100 + range, 'other', 'cough', 'north' from range(100)
    """)
    (host / "models/countries.sql").write_text("select 'not a table of pvmart' as country")
    project = host / "dbt_project.yml"
    settings = project.read_text() + "  min_reports: 50\n"
    variables = {"cwd": host, "PYTHONPATH": str(PROJECT / "python")}

    project.write_text(settings.replace("before_root: true", "before_root: false"))
    run(DBT, "deps", **variables)
    assert "require_ref_searches" in run(DBT, "run", succeeds=False, **variables)

    project.write_text(settings)
    run(DBT, "run", **variables)
    with duckdb.connect(host / "host.duckdb", read_only=True) as connection:

        def rows(sql):
            return connection.sql(sql).fetchall()

        signal = (
            "select dataset, n_both, is_ror_signal from main_safety.signals where drug = 'apixaban'"
        )
        assert rows(signal) == [("reports", 2, True)]
        assert rows("select rows_loaded, rows_rejected from main_safety.load_audit") == [(103, 1)]
        assert rows("select count(*) from main.reports") == [(104,)]
        wards = "select report_id from main_safety.report_features where value = 'south'"
        assert rows(wards) == [("2",)]
        assert rows("select value from main_safety.build_info where name = 'status'") == [
            ("finished",)
        ]
