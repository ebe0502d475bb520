"""The rules of the architecture, on dbt's manifest."""

import json
import tomllib
from collections import Counter
from functools import cache

import pytest
from packaging.specifiers import SpecifierSet

from pvmart.landing.parse import output_schemas
from pvmart.landing.sources import SOURCES
from warehouse import PROJECT

LAYERS = ["staging", "core", "intermediate", "marts"]


@pytest.fixture(scope="module")
def manifest(demo):
    return json.loads((demo.root / "target/manifest.json").read_text())


@pytest.fixture(scope="module")
def models(manifest):
    return {k: node for k, node in manifest["nodes"].items() if node["resource_type"] == "model"}


def layer(node):
    return LAYERS.index(node["fqn"][1])


def test_the_graph_is_small_enough_to_take_in(models):
    @cache
    def chain(key):
        parents = models[key]["depends_on"]["nodes"] if key in models else []
        return 1 + max(map(chain, parents), default=0)

    assert len(models) <= 180
    assert max(map(chain, models)) <= 20


def test_edges_run_one_way_and_only_staging_reads_an_input(models):
    edges = [(key, node) for node in models.values() for key in node["depends_on"]["nodes"]]
    assert [n["name"] for key, n in edges if key in models and layer(models[key]) > layer(n)] == []
    assert {n["fqn"][1] for key, n in edges if key.startswith("source.")} == {"staging"}
    assert [n["name"] for n in models.values() if "read_parquet" in n["raw_code"]] == []


def test_every_input_is_a_source_that_some_model_reads(manifest, models):
    landed = {name for s in SOURCES.values() for each in s.layouts for name in output_schemas(each)}
    read = Counter(key for node in models.values() for key in node["depends_on"]["nodes"])
    sources = {node["identifier"] for key, node in manifest["sources"].items() if read[key]}
    assert sources == {f"input_{name}" for name in landed | {"files"}}


def test_the_core_has_contracts(models):
    core = [node for node in models.values() if node["fqn"][1] == "core"]
    assert len(core) > 10
    for node in core:
        assert node["config"]["contract"]["enforced"] or node["language"] == "python", node["name"]
        assert node["columns"] and all(c["data_type"] for c in node["columns"].values())


def test_checks_and_macros_are_not_in_hooks_and_dbt_docs_opens_on_our_overview(manifest, models):
    assert [node["name"] for node in models.values() if node["config"]["post-hook"]] == []
    assert "pvmart" in manifest["docs"]["doc.pvmart.__overview__"]["block_contents"]


def test_a_python_that_dbt_does_not_run_on_is_refused_at_install():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    supported = SpecifierSet(project["requires-python"])
    assert [v for v in ("3.10", "3.11", "3.13.1", "3.14") if v in supported] == ["3.11", "3.13.1"]
