"""vigiPoint with no rebuild, against the tables of the same studies."""

import shutil

import duckdb
import numpy as np
import pytest
from scipy.stats import gamma

from study_data import built_studies


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    return built_studies(tmp_path_factory)


@pytest.mark.parametrize(
    ("study", "arguments"),
    [
        ("planted", "event := 'medication error'"),
        ("brand", "drug := 'Apixaban', dataset := 'sim'"),
        ("background", "drug := 'drug 3', versus_features := ['drug=drug 4']"),
        (
            "five",
            "report_query := 'from study_reports where study = ''five'' and comparator is null'",
        ),
        (
            "combination",
            "drug := 'aspirin', "
            "report_ids := (select list(report_id) from select_reports(drug := 'apixaban'))",
        ),
    ],
)
def test_the_macro_agrees_with_the_tables_in_a_lone_copy(warehouse, tmp_path, study, arguments):
    shutil.copyfile(warehouse.path, tmp_path / "renamed.duckdb")
    with duckdb.connect(tmp_path / "renamed.duckdb", read_only=True) as client:
        asked = client.sql(f"from key_features_of({arguments}, only_key := false)").df()
    built = warehouse.frame("from key_features where study = ? and subset = 'all'", study)
    both = asked.merge(built, on=["covariate", "value"])
    assert len(both) == len(asked) == len(built)
    for column in ("subset_share", "comparator_share", "log2_or", "log2_or_lower", "log2_or_upper"):
        np.testing.assert_allclose(both[f"{column}_x"], both[f"{column}_y"], rtol=0, atol=1e-5)
    assert (both.meets_paper_rule_x == both.meets_paper_rule_y).all()
    # A list of ids does not say which features chose it.
    assert study == "combination" or (both.is_key_x == both.is_key_y).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("drug := 'apixiban'", "Nearest: drug=apixaban"),
        ("features := ['contry=US']", "Nearest: country=US"),
        ("drug := 'aspirin', versus_event := 'medication eror'", "Nearest: event=medication error"),
        ("drug := 'aspirin', dataset := 'faers'", "There are: sim"),
        ("report_ids := ['none']", "No report has the id none"),
        ("features := ['age=3', 'age_group=75+ years']", "subset is empty"),
        ("drug := 'aspirin', versus_drug := 'aspirin'", "no report outside the subset"),
        ("drug := 'aspirin', level := 0.97", "0.995 and 0.999"),
    ],
)
def test_the_macro_explains_bad_arguments(warehouse, arguments, message):
    with pytest.raises(duckdb.Error, match=message):
        warehouse.rows(f"from key_features_of({arguments})")


def test_stored_gamma_quantiles_match_scipy(warehouse):
    table = warehouse.frame(
        "select 0.1 * power(1.37, i) as shape, p, log2_gamma_quantile(shape, p) as quantile "
        "from range(70) as steps (i), unnest([0.0005, 0.025, 0.995]::double[]) as tails (p)"
    )
    expected = np.log2(gamma.ppf(table.p, table["shape"]))
    np.testing.assert_allclose(table["quantile"], expected, rtol=0, atol=1e-5)
