"""OMOP data: the public synthetic sets, and tables that are already in the warehouse."""

import duckdb
import pytest
from pytest import approx

BLEED = "gastrointestinal hemorrhage"


@pytest.fixture(scope="module")
def gibleed(public, new_warehouse):
    warehouse = new_warehouse(
        {
            "omop": public / "data/omop/gibleed",
            "definitions/reference_pairs.csv": public / "data/reference/omop_reference_set.csv",
            "definitions/groups.csv": "group,kind,member\n"
            "nsaids,drug,celecoxib\nnsaids,drug,diclofenac\nOMOP Upper GI Ulcer 1,event,K92\n"
            "HOI Upper GI #3,event,K92\nsinus disease,event,Sinusitis\n",
        }
    )
    select = ("+roc_summary", "+reference_pair_scores", "+path:models/marts/ehr", "+signals")
    select += ("+drug_name_map",)
    process = warehouse.dbt("run", "--select", *select, vars={"ehr_windows": ["ever", 365]})
    assert process.returncode == 0, process.stdout[-6000:]
    warehouse.log = process.stdout
    return warehouse


def test_patients_in_both_windows(gibleed):
    assert gibleed.rows(
        """
        select dataset, drug, n_both, n_drug, if(dataset = 'ehr_60d', round(ror), null) from signals
        where event = ? and drug in ('celecoxib', 'diclofenac') and dataset != 'ehr_365d'
        order by all
        """,
        BLEED,
    ) == [
        ("ehr_60d", "celecoxib", 225, 1844, 47),
        ("ehr_60d", "diclofenac", 85, 850, 17),
        ("ehr_ever", "celecoxib", 355, 1844, None),
        ("ehr_ever", "diclofenac", 124, 850, None),
    ]


@pytest.mark.parametrize(
    ("drug", "event", "lower"),
    [
        ("celecoxib", BLEED, 3.624),
        ("diclofenac", BLEED, 3.161),
        ("acetaminophen", "acute bronchitis", -4.915),
    ],
)
def test_ic_delta_keeps_side_effects_and_drops_an_indication(gibleed, drug, event, lower):
    row = gibleed.one(
        """
        from self_controlled_signals join signals using (dataset, drug, event)
        select ic_delta_lower, is_ic_delta_signal, is_ror_signal
        where dataset = 'ehr_60d' and drug = ? and event = ?
        """,
        drug,
        event,
    )
    assert list(row.values()) == [approx(lower, abs=0.005), lower > 0, True]


def test_the_cohort_study_agrees_with_the_book_of_ohdsi(gibleed):
    row = gibleed.one(
        "from active_comparator_risks "
        "where dataset = 'ehr_365d' and drug = 'celecoxib' and drug_group = 'nsaids' and event = ?",
        BLEED,
    )
    assert (row["n_exposed"], row["comparator_exposed"]) == (1800, 830)
    assert row["crude_risk_ratio"] == approx(1.38, abs=0.005)
    assert 0.95 < row["risk_ratio"] < 1.2
    assert row["risk_ratio_lower"] < 1 < row["risk_ratio_upper"]
    assert row["withheld_because"] is None


def test_an_ingredient_given_by_several_routes_has_one_row_in_the_name_map(gibleed):
    assert gibleed.rows(
        "select route from drug_name_map where dataset = 'ehr_60d' and name = 'ethinyl estradiol'"
    ) == [(None,)]


def test_a_group_with_a_case_where_none_is_expected_has_limits(gibleed):
    assert not gibleed.rows("from main_work.int_group_scores where isnan(ebgm_lower)")


def test_a_group_member_takes_in_its_descendants(gibleed):
    def patients(condition):
        query = "select distinct patient_id from signal_patients where drug = 'celecoxib' and {}"
        return set(gibleed.rows(query.format(f"dataset = 'ehr_365d' and {condition}")))

    in_group = patients("event = 'sinus disease'")
    assert in_group == patients("event like '%sinusitis' and event_level = 'reported'")
    assert len(in_group) >= 191


def test_repeated_ids_and_periods_of_nobody_give_warnings(gibleed):
    assert "rows of drug_exposure: repeated id" in gibleed.log
    assert "2649 of 5343 rows of observation_period: no such patient" in gibleed.log


def test_the_omop_reference_set_loads_as_published(gibleed):
    assert gibleed.rows(
        "select distinct n_positives + n_negatives + n_left_out from roc_summary where drug is null"
    ) == [(399,)]
    seen = gibleed.rows(
        "select drug from reference_pair_scores where status = 'seen' and is_positive"
    )
    assert ("ibuprofen",) in seen


def test_synthea_builds_from_its_zip(public, new_warehouse):
    warehouse = new_warehouse({"omop/synthea.zip": public / "data/omop/Synthea27Nj_5.4.zip"})
    warehouse.build("+signals", "+self_controlled_signals", "+record_audit", "+load_audit")
    assert warehouse.rows("select sum(rows_rejected) from load_audit") == [(0,)]
    assert warehouse.rows("select n_rows from record_audit where record_table = 'person'") == [
        (28,)
    ]
    # With no concept_ancestor, the product's name gives the ingredient.
    naproxen = warehouse.rows("select distinct drug from signals where drug like 'naproxen%'")
    assert naproxen == [("naproxen",)]


CDM = """
create schema cdm;
create table cdm.person as from (values (1, 8507, 'M', 1950, 1, 2), (-2, 0, 'F', 1960, 2, 30))
    t(person_id, gender_concept_id, gender_source_value,
      year_of_birth, month_of_birth, day_of_birth);
create table cdm.concept as from (values
    (0, 'No matching concept', 'None', 'Undefined', 'x'),
    (1, 'Amoxicillin', 'RxNorm', 'Ingredient', '1'),
    (2, 'Clavulanate', 'RxNorm', 'Ingredient', '2'),
    (3, 'Co-amoxiclav 1 g', 'RxNorm', 'Clinical Drug', '3'),
    (4, 'Rash', 'SNOMED', 'Clinical Finding', '4'))
    t(concept_id, concept_name, vocabulary_id, concept_class_id, concept_code);
create table cdm.concept_ancestor as from (values (1, 3), (2, 3), (3, 3))
    t(ancestor_concept_id, descendant_concept_id);
create table cdm.drug_exposure as
    select *, 1 as drug_exposure_id, null::date as drug_exposure_end_date, 7 as days_supply
    from (values (1, 3, date '2020-01-01'), (-2, 1, '2020-01-01'),
        (1, 0, '2020-01-01'), (1, 1, null))
    t(person_id, drug_concept_id, drug_exposure_start_date);
create table cdm.condition_occurrence as
    select *, date '2020-01-05' as condition_start_date, 'x' as condition_source_value,
        0 as condition_source_concept_id, null::int as visit_occurrence_id
    from (values (1, 1, 4), (2, -2, 4), (3, 1, 0))
    t(condition_occurrence_id, person_id, condition_concept_id);
"""


def test_tables_in_the_warehouse_with_combinations_and_concept_zero(new_warehouse):
    warehouse = new_warehouse({"README.txt": ""})
    with duckdb.connect(warehouse.path) as connection:
        connection.execute(CDM)
    names = ["person", "concept", "concept_ancestor", "drug_exposure", "condition_occurrence"]
    tables = {f"omop_{name}": f"cdm.{name}" for name in names}
    select = ("+group_signals", "+signals", "+record_audit", "+load_audit")
    warehouse.build(*select, vars={"input_tables": tables})
    assert warehouse.rows("select sum(rows_rejected) from load_audit") == [(1,)]
    assert warehouse.rows(
        "select drug[:6], event, n_both, n_total from signals "
        "where dataset = 'ehr_60d' order by all"
    ) == [("amoxic", "rash", 2, 3), ("clavul", "rash", 1, 3)]
    assert warehouse.rows("select * exclude (is_rejected) from record_audit where is_rejected") == [
        ("condition_occurrence", "concept 0", 1),
        ("drug_exposure", "concept 0", 1),
    ]
