import os
from pathlib import Path

import pytest
from hypothesis import settings

import crafted_data
from warehouse import Warehouse, built_once

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public():
    """The folder that holds the public `data/` and the `expected/` answers."""
    folder = os.environ.get("PVMART_TEST_DATA")
    if not folder:
        pytest.skip("PVMART_TEST_DATA does not name the public test data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def new_warehouse(tmp_path_factory):
    """Makes a warehouse with the given files in its data folder, not yet built."""
    return lambda files: Warehouse(tmp_path_factory.mktemp("warehouse")).write(files)


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    return built_once(tmp_path_factory, "demo", {})


@pytest.fixture(scope="session")
def crafted(tmp_path_factory):
    return built_once(tmp_path_factory, "crafted", crafted_data.FILES)
