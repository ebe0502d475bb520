"""Many studies in one build of simulated reports, checked against pandas and statsmodels."""

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.contingency_tables import StratifiedTable

from pvmart.simulate.key_features import SUBSET_EVENT
from study_data import FILES, HOSTILE, N_RANDOM, REPORTS, ROWS, built_studies


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    return built_studies(tmp_path_factory)


def members(warehouse, study, subset="all", comparator=None):
    sql = "select report_id from study_reports where study = ? and subset = ?"
    found = warehouse.rows(
        f"{sql} and comparator is not distinct from ?", study, subset, comparator
    )
    return sorted(report_id for (report_id,) in found)


def ids(mask):
    return sorted(mask.index[mask])


def feature(warehouse, study, covariate, value, subset="all", table="key_features"):
    sql = f"from {table} where study = ? and subset = ? and covariate = ? and value = ?"
    return warehouse.one(sql, study, subset, covariate, value)


def test_planted_features_are_found_and_hold(warehouse):
    found = warehouse.rows(
        "select covariate, value, direction from key_features "
        "where study = 'planted' and subset = 'all' and adjustment = 'holds' "
        "and covariate not in ('country', 'continent') or "
        "(study, subset, value, adjustment) = ('planted', 'all', 'US', 'holds')"
    )
    assert set(found) == {
        ("country", "US", "over"),
        ("reporter", "pharmacist", "over"),
        ("age_group", "2-11 years", "over"),
        ("drug", "drug 3", "over"),
        ("fatal", "yes", "under"),
        ("fatal", "no", "over"),
    }


def test_simpsons_paradox_is_flagged(warehouse):
    online, form = (
        feature(warehouse, "planted", *f) for f in [("channel", "online"), ("form", "new")]
    )
    assert (online["is_key"], online["direction"], online["adjustment"]) == (
        True,
        "over",
        "reversed",
    )
    assert (form["is_key"], form["direction"], form["adjustment"]) == (True, "over", "removed")
    assert online["is_confounded"] and form["is_confounded"]


@pytest.mark.parametrize(
    ("covariate", "value", "strata"),
    [("reporter", "pharmacist", ["country", "year"]), ("country", "US", ["year"])],
)
def test_adjusted_ratio_matches_statsmodels(warehouse, covariate, value, strata):
    tables = []
    for _, stratum in REPORTS[REPORTS[covariate] != ""].groupby(strata):
        has, error = stratum[covariate] == value, stratum[SUBSET_EVENT]
        tables.append([[(side & has).sum(), (side & ~has).sum()] for side in (error, ~error)])
    expected = StratifiedTable(tables)
    row = feature(warehouse, "planted", covariate, value)
    assert row["adjusted_for"] == ", ".join(strata)
    assert [row[f"adjusted_or{end}"] for end in ("", "_lower", "_upper")] == pytest.approx(
        [expected.oddsratio_pooled, *expected.oddsratio_pooled_confint()]
    )


def test_groups_are_not_adjusted_for_what_separates_them(warehouse):
    row = feature(warehouse, "american", "channel", "online")
    assert (row["adjusted_for"], row["adjustment"]) == ("year", "holds")


def test_random_subsets_give_as_many_key_features_as_permutations_predict(warehouse):
    random = warehouse.frame("from key_feature_permutations where study like 'random%'")
    assert len(random) == N_RANDOM and set(random.n_permutations) == {100}
    for level in ("", "_95", "_999"):
        found, predicted = random[f"n_key_features{level}"], random[f"mean_chance_features{level}"]
        assert abs(found.sum() - predicted.sum()) < 3.5 * np.sqrt(1.5 * predicted.sum())
    assert random.mean_chance_features_95.sum() > 25
    planted = warehouse.one(
        "from key_feature_permutations where study = 'planted' and subset = 'all'"
    )
    assert planted["chance_share"] < 0.01


def test_five_reports_that_share_a_common_value_do_not_make_it_key(warehouse):
    row = feature(warehouse, "five", "fatal", "no")
    assert row["subset_with"] == 5 and row["meets_paper_rule"] and not row["is_key"]


def test_subsets_and_comparators_hold_the_reports_that_they_name(warehouse):
    r = REPORTS
    subset = r[SUBSET_EVENT] & r.country.isin(["US", "NO"])
    subset &= ~((r.fatal == "yes") | ((r.reporter == "LW") & (r.sex == "M")))
    assert members(warehouse, "several") == ids(subset)
    for name, mask in {
        "recent": r.year >= 2023,
        "adults": r.age.between(18, 64) & ~r["drug 1"],
        "not french": r.country != "FR",
        "rest": True,
    }.items():
        assert members(warehouse, "several", comparator=name) == ids(~subset & mask)
    assert members(warehouse, "brand") == ids(r.apixaban)
    assert members(warehouse, "combination") == ids(r.apixaban & r.aspirin)


def test_nests_take_the_top_values_and_have_two_comparators(warehouse):
    error, us, female = REPORTS[SUBSET_EVENT], REPORTS.country == "US", REPORTS.sex == "F"
    top = REPORTS.country[error].value_counts().index[:2]
    assert {
        s for (s,) in warehouse.rows("select subset from study_subsets where study = 'planted'")
    } == {
        "all",
        *(f"country={country}{sex}" for country in top for sex in ("", ", sex=F")),
    }
    deep = "country=US, sex=F"
    assert members(warehouse, "planted", deep) == ids(error & us & female)
    assert members(warehouse, "planted", deep, "same value") == ids(female & ~(error & us))
    assert members(warehouse, "planted", deep, "same subset") == ids(error & us & ~female)


def test_a_key_feature_must_stand_out_from_every_comparator(warehouse):
    comparisons = warehouse.frame("from key_feature_comparisons where study = 'several'")
    comparisons["gap"] = (comparisons.subset_share - comparisons.comparator_share).abs()
    by_feature = comparisons.groupby(["covariate", "value"])
    expected = (by_feature.log2_or_lower.min() > 0.5) | (by_feature.log2_or_upper.max() < -0.5)
    built = warehouse.frame("from key_features where study = 'several'").set_index(
        ["covariate", "value"]
    )
    assert built.meets_paper_rule.to_dict() == expected.to_dict()
    assert (
        built.subset_share - built.comparator_share
    ).abs().to_dict() == by_feature.gap.min().to_dict()
    # The year 2015 differs from the recent comparator alone.
    assert built.is_key["age_group", "2-11 years"] and not built.is_key["year", "2015"]


def test_defining_features_are_marked_and_not_counted(warehouse):
    def defining(study, subset="all"):
        sql = "select covariate, value from key_features where is_defining"
        return set(warehouse.rows(f"{sql} and study = ? and subset = ?", study, subset))

    assert defining("planted") == {("event", SUBSET_EVENT)}
    assert {
        ("country", "US"),
        ("continent", "Europe"),
        ("sex", "F"),
        ("missing", "sex"),
    } <= defining("planted", "country=US, sex=F")
    assert defining("brand") == {("drug", "apixaban")} | {
        ("drug_group", name)
        for (name,) in warehouse.rows("select group_name from drug_groups where drug = 'apixaban'")
    }
    assert defining("background") == {("drug", "drug 3"), ("drug", "drug 4")}
    assert not warehouse.rows(
        "select count(*) filter (is_key or follows_from is not null) as n, "
        "min(n_key_features) as m, "
        "bool_or(is_key and is_defining) as b "
        "from key_features join key_feature_permutations using (study, subset) "
        "group by study, subset having n != m or b"
    )


def test_bins_replace_their_covariate_and_count_only_known_values(warehouse):
    assert set(
        warehouse.rows("select covariate, value from key_features where study = 'binned'")
    ) == {
        *(("year range", v) for v in ("below 2010", "2010 to below 2020", "2020 and over")),
        *(("weight range", v) for v in ("below 70", "70 and over")),
        *(("sex", v) for v in "FM"),
    }
    weight = pd.to_numeric(REPORTS.weight[REPORTS["drug 3"]], errors="coerce")
    row = feature(warehouse, "binned", "weight range", "below 70", table="key_feature_comparisons")
    assert (row["subset_with"], row["subset_without"]) == (
        (weight < 70).sum(),
        (weight >= 70).sum(),
    )


@pytest.mark.parametrize(
    ("column", "value", "spellings"),
    [("dose", "below 800", ["500"]), ("height", "below 2", ["1,655", "1,8"])],
)
def test_a_column_shows_whether_its_commas_mark_thousands(warehouse, column, value, spellings):
    is_within = REPORTS[column][REPORTS["drug 3"]].isin(spellings)
    row = feature(warehouse, "commas", f"{column} range", value, table="key_feature_comparisons")
    assert (row["subset_with"], row["subset_without"]) == (is_within.sum(), (~is_within).sum())


def test_extra_columns_are_features(warehouse):
    counts = dict(
        warehouse.rows(
            "select covariate || '=' || value, count(*) from report_features "
            "where 'ward' in (covariate, value) or covariate = 'year_column' group by all"
        )
    )
    by_ward = ROWS.groupby(ROWS.ward.replace("icu", "ICU")).report_id.nunique().drop("")
    assert counts == {f"ward={ward}": n for ward, n in by_ward.items()} | {
        "missing=ward": len(REPORTS) - ROWS.report_id[ROWS.ward != ""].nunique(),
        "year_column=1999": len(REPORTS),
    }


def test_study_text_is_data(warehouse):
    assert members(warehouse, HOSTILE) == sorted(set(ROWS.report_id[ROWS.ward == HOSTILE]))
    assert (
        warehouse.one("from load_audit where file = 'definitions/studies.yml'")["rows_loaded"] > 0
    )


def test_every_key_feature_leads_back_to_its_reports(warehouse):
    counts = warehouse.frame(
        """
        select min(subset_with) as claimed, count(*) as found
        from key_features
        join study_reports using (study, dataset, subset)
        join report_features using (dataset, report_id, covariate, value)
        where is_key and comparator is null
        group by study, subset, covariate, value
        """
    )
    assert len(counts) > 20 and (counts.claimed == counts.found).all()


def test_single_years_of_age_are_kept_for_plots(warehouse):
    subset, rest = (
        REPORTS.age[side].dropna() for side in (REPORTS[SUBSET_EVENT], ~REPORTS[SUBSET_EVENT])
    )
    row = feature(warehouse, "planted", "age", 3, table="key_feature_distributions")
    assert row["subset_with"] == (subset == 3).sum()
    assert row["expected"] == pytest.approx(len(subset) * (rest == 3).mean())


def test_row_order_changes_nothing_and_a_bad_study_leaves_results_intact(warehouse, new_warehouse):
    shuffled = ROWS.sample(frac=1, random_state=0).to_csv(index=False)
    other = new_warehouse(FILES | {"reports/sim.csv": shuffled})
    other.build("+key_features", "+key_feature_permutations", "+study_reports")
    other.write({"definitions/studies.yml": "empty:\n  subset: {age: 3, age_group: 75+ years}"})
    failed = other.dbt("run", "--select", "stg_definitions__studies+")
    assert failed.returncode and "study empty: the subset is empty. age 3 has" in failed.stdout
    for table in ("key_features", "key_feature_permutations"):
        assert other.rows(f"from {table}") == warehouse.rows(f"from {table}")
    assert members(other, "planted") == members(warehouse, "planted")
