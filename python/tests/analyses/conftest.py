import duckdb
import pytest

import analysis_data
from warehouse import built_once

RESULTS = (
    "+signals +group_signals +estimates +net_signals +signal_sensitivity +signal_characteristics "
    "+signal_subgroups +signal_profiles +signal_trends +roc_summary +key_features +report_features "
    "+co_reported_drugs +drug_interactions"
)


@pytest.fixture(scope="session")
def client(tmp_path_factory):
    """A plain read-only client."""
    warehouse = built_once(tmp_path_factory, "analyses", analysis_data.FILES, *RESULTS.split())
    config = {"enable_external_access": False}
    with duckdb.connect(warehouse.path, read_only=True, config=config) as client:
        yield client
