"""Analyses that once gave a wrong or misleading result."""

import pytest


@pytest.mark.parametrize(
    "call",
    [
        "pair_subgroups('colchicine', 'ileus')",
        "pair_sensitivity('colchicine', 'ileus')",
        "disproportionality(drug := 'colchicine', event := 'ileus')",
    ],
)
def test_no_case_gives_no_ratio(client, call):
    rows = client.sql(f"select distinct n_both, ror, ror_lower, ror_upper from {call}").fetchall()
    assert rows == [(0, None, None, None)]


@pytest.mark.parametrize(
    "call",
    [
        "disproportionality(drug := 'druga', event := 'ileus', {})",
        "pair_subgroups('druga', 'ileus', {})",
        "pair_trend('druga', 'ileus', {})",
    ],
)
def test_no_report_to_compare_with_gives_no_ratio(client, call):
    call = call.format("features := ['drug=druga'], dataset := 'whole'")
    rows = client.sql(f"select distinct ror, prr_lower, is_ror_signal from {call}").fetchall()
    assert rows == [(None, None, False)]


def test_equal_ratios_tie(client):
    areas = "select auc from roc_summary where drug = 'zelbatinib' and method = 'prr'"
    assert client.sql(areas).fetchall() == [(pytest.approx(0.5),)]


def test_absent_reference_pairs_are_left_out_and_each_set_is_judged_apart(client):
    assert client.sql("""
        select reference_set, auc, n_positives, n_positives_seen, n_negatives_seen, n_left_out
        from roc_summary where dataset = 'bystander' and method = 'ror' order by all
    """).fetchall() == [("one", 1, 1, 1, 1, 2), ("two", 0, 1, 1, 1, 0)]


@pytest.mark.parametrize(
    "source", ["key_features where study = '{}'", "key_features_of({}, only_key := false)"]
)
def test_what_follows_from_the_definition_or_another_feature_is_marked(client, source):
    def marks(study, arguments):
        rows = source.format(arguments if "(" in source else study)
        found = client.sql(
            "select covariate || '=' || value, "
            "case when is_key then 'key' when is_defining then 'defining' else follows_from end "
            f"from (from {rows}) where dataset = 'deaths'"
        )
        return dict(found.fetchall())

    for found in marks("deaths", "event := 'death'"), marks("fatal", "features := ['fatal=yes']"):
        assert found["serious=yes"] == found["serious=no"] == found["fatal=yes"] == "defining"
    found = marks("opioid", "drug := 'opioid'")
    assert found["fatal=yes"] == found["country=US"] == "key"
    assert found["fatal=no"] == found["serious=yes"] == "fatal=yes"
    assert found["continent=North America"] == "country=US"


def test_an_adjusted_ror_says_what_it_was_adjusted_for(client):
    assert client.sql("""
        select distinct dataset, adjusted_for from signal_subgroups
        where dataset in ('bystander', 'whole') order by all
    """).fetchall() == [("bystander", "nothing"), ("whole", "age_group, sex, year")]
