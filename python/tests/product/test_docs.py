"""The manual's SQL and commands work, and dbt docs describes every result."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml
from dbt.cli.main import cli as dbt

from pvmart.cli import main as pvmart
from warehouse import DBT, PROJECT, code_blocks

PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
SETTINGS = yaml.safe_load((PROJECT / "dbt_project.yml").read_text())["vars"]
RESULT_TABLES = "select table_name from information_schema.tables where table_schema = 'main'"


def blocks(language, pages=PAGES):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in pages
        for number, block in enumerate(code_blocks(page, language), start=1)
    ]


@pytest.mark.parametrize("sql", blocks("sql"))
def test_sql_gives_rows_on_the_demo(demo, sql):
    assert demo.rows(sql)


def test_results_and_macros_work_in_the_oldest_supported_client(demo):
    if not (folder := os.environ.get("PVMART_OLD_DUCKDB")):
        pytest.skip("PVMART_OLD_DUCKDB does not name a folder that DuckDB 1.4.2 is installed in")
    tables = demo.rows(RESULT_TABLES)
    queries = [block.values[0] for block in blocks("sql")] + [
        f"from {t} limit 1" for (t,) in tables
    ]
    client = """
import duckdb, json, sys
assert duckdb.__version__ == "1.4.2"
connection = duckdb.connect(sys.argv[1], read_only=True)
for sql in json.load(sys.stdin):
    connection.sql(sql).fetchall()
"""
    command = [sys.executable, "-c", client, demo.path]
    subprocess.run(
        command, env={"PYTHONPATH": folder}, input=json.dumps(queries), text=True, check=True
    )


def test_getting_started_works_as_written(demo, tmp_path):
    lines = [
        line
        for block in blocks("sh", [PROJECT / "docs/getting-started.md"])
        for line in block.values[0].splitlines()
        # Installing has tests of its own, and a server runs until it is stopped.
        if not line.startswith("pip") and not line.endswith("serve")
    ]
    quarter = "faers/faers_ascii_2024q1.zip"
    (tmp_path / "safety/faers").mkdir(parents=True)
    shutil.copyfile(
        demo.root / "demo.duckdb.work/synthetic_data" / quarter, tmp_path / "safety" / quarter
    )
    # Every example definition that `init` writes is put to use.
    use_examples = 'for f in safety/definitions/*.example; do cp "$f" "${f%.example}"; done'
    lines.insert(1, use_examples)
    variables = {
        "PATH": f"{DBT.parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(PROJECT / "python"),
    }
    process = subprocess.run(
        ["bash", "-ec", "\n".join(lines)],
        cwd=tmp_path,
        env=variables,
        text=True,
        capture_output=True,
    )
    assert process.returncode == 0, (process.stdout + process.stderr)[-6000:]
    assert "ic_lower" in process.stdout
    assert (tmp_path / "pvmart_report/index.html").exists()
    assert (tmp_path / "safety/pvmart.duckdb.work/target/catalog.json").exists()


@pytest.mark.parametrize("block", blocks("(?:sh|bash|shell|console)"))
def test_commands_name_real_targets_options_and_settings(block):
    for line in block.replace("\\\n", " ").splitlines():
        words = [
            word for word in shlex.split(line, comments=True) if not re.match(r"[A-Z_]+=", word)
        ]
        program, *arguments = words or [""]
        if program == "make":
            subprocess.run(
                ["make", "--dry-run", *arguments], cwd=PROJECT, check=True, capture_output=True
            )
        elif commands := {"pvmart": pvmart, "dbt": dbt}.get(program):
            command = commands.commands[arguments[0]]
            context = command.context_class(command, **command.context_settings)
            command.make_parser(context).parse_args(arguments[1:])
        if "--vars" in arguments:
            assert (
                yaml.safe_load(arguments[arguments.index("--vars") + 1]).keys() <= SETTINGS.keys()
            )


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_manual_names_every_setting_and_result_table(demo):
    manual = "".join(page.read_text() for page in PAGES)
    assert [name for name in SETTINGS if f"`{name}`" not in manual] == []
    tables = demo.rows(RESULT_TABLES)
    index = (PROJECT / "docs/results.md").read_text()
    assert [name for (name,) in tables if f"`{name}`" not in index] == []


def test_every_model_and_result_column_is_described(demo):
    manifest = json.loads((demo.root / "target/manifest.json").read_text())
    nodes = [*manifest["nodes"].values(), *manifest["sources"].values()]
    nodes = [node for node in nodes if node["resource_type"] in ("model", "seed", "source")]
    assert [node["name"] for node in nodes if not node["description"]] == []
    described = {
        (node["name"], name)
        for node in nodes
        if node["schema"] == "main"
        for name, column in node["columns"].items()
        if column["description"]
    }
    columns = (
        "select table_name, column_name from information_schema.columns where table_schema = 'main'"
    )
    assert described == set(demo.rows(columns))


def test_no_result_reads_a_landed_file(demo):
    manifest = json.loads((demo.root / "target/manifest.json").read_text())
    models = {
        key: node for key, node in manifest["nodes"].items() if node["resource_type"] == "model"
    }
    views = {key: node for key, node in models.items() if "view" in node["config"]["materialized"]}

    def reads_files(view):
        parents = [views[key] for key in view["depends_on"]["nodes"] if key in views]
        return view["sources"] or any(map(reads_files, parents))

    assert any(map(reads_files, views.values()))
    assert [v["name"] for v in views.values() if v["schema"] == "main" and reads_files(v)] == []
