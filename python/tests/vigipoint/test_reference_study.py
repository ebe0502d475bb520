"""The medication-error study on real FAERS reports, against a separate implementation."""

import numpy as np
import pandas as pd
import pytest

STUDIES = """
error_study:
  dataset: faers_2025q3
  subset:
    event_group: [error terms]
  nest: {by: country, values: [US]}
"""
CELLS = ["subset_with", "subset_without", "comparator_with", "comparator_without"]
REPORTERS = {
    "CN": "consumer",
    "HP": "health professional",
    "LW": "lawyer",
    "MD": "physician",
    "PH": "pharmacist",
}
SCORES = ["shrinkage", "log2_or", "log2_or_lower", "log2_or_upper"]


@pytest.fixture(scope="module")
def warehouse(new_warehouse, public):
    files = {
        "reports/faers_2025q3.csv.gz": public / "data/reports/faers_2025q3.csv.gz",
        "definitions/groups.csv": public / "expected/error_terms_groups.csv",
        "definitions/studies.yml": STUDIES,
    }
    return new_warehouse(files).build("+key_features", "+report_features")


def test_all_rows_match_the_separate_implementation(warehouse, public):
    expected = pd.read_csv(public / "expected/error_terms_key_features.csv", keep_default_na=False)
    is_reporter = expected.covariate == "reporter"
    expected.loc[is_reporter, "value"] = expected.value[is_reporter].map(REPORTERS)
    built = warehouse.frame("from key_feature_comparisons")
    both = expected.merge(built, on=["subset", "comparator", "covariate", "value"])
    assert len(both) == len(expected) == 95
    for column in CELLS + SCORES:
        np.testing.assert_allclose(both[f"{column}_y"], both[f"{column}_x"], rtol=0, atol=1e-5)


def test_findings_are_those_of_the_paper(warehouse):
    rows = warehouse.rows(
        "select covariate, value, direction from key_features where subset = 'all' and is_key"
    )
    assert set(rows) >= {
        ("country", "US", "over"),
        ("reporter", "consumer", "over"),
        ("reporter", "physician", "under"),
    }
    assert "sex" not in {covariate for covariate, _, _ in rows}


def test_the_guard_only_drops_a_year_that_every_report_has(warehouse):
    assert warehouse.rows(
        "select covariate, value, subset_share, comparator_share from key_features "
        "where subset = 'all' and meets_paper_rule and not (is_key or is_defining) "
        "and follows_from is null"
    ) == [("year", "2025", 1, 1)]


@pytest.mark.parametrize(
    ("subset", "comparator", "arguments"),
    [
        ("all", "rest", ""),
        (
            "country=US",
            "same value",
            "features := ['country=US'], versus_features := ['country=US'],",
        ),
        ("country=US", "same subset", "features := ['country=US'], versus_event := 'error terms',"),
    ],
)
def test_the_macro_agrees_with_the_tables(warehouse, subset, comparator, arguments):
    asked = warehouse.frame(
        f"from key_features_of(event := 'Error terms', {arguments} only_key := false)"
    )
    built = warehouse.frame(
        "from key_feature_comparisons where subset = ? and comparator = ? "
        "and subset_with + comparator_with > 0",
        subset,
        comparator,
    )
    both = asked.merge(built, on=["covariate", "value"])
    assert len(both) == len(asked) == len(built) > 1000
    for column in CELLS + SCORES:
        np.testing.assert_allclose(both[f"{column}_x"], both[f"{column}_y"], rtol=0, atol=1e-5)
