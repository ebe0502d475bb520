import pytest

from note_tools import make_finder


@pytest.fixture(scope="session")
def finder():
    return make_finder()
