"""The paper's study, which runs when there is no studies file."""

import pytest

# Made up in MedDRA's layout: pt, hlt, hlgt and soc codes, then their names.
TERMS = [
    ("1$11$21$31", "Slip one$Slips$Medication errors and the like"),
    ("2$11$21$31", "Slip two$Slips$Medication errors and the like"),
    ("3$12$21$31", "Overdose$Too much$Medication errors and the like"),
    ("4$13$22$31", "Wrong dose$Others$Other things"),
]
HIERARCHY = "".join(f"{codes}${names}$Mishaps$Mis$$31$Y$\n" for codes, names in TERMS)
EVENTS = ["slip one", "slip two", "overdose", "wrong dose", "rash", "rash"]


def flat(events):
    rows = (f"{n},{'warfarin' if n % 2 else 'aspirin'},{event}\n" for n, event in enumerate(events))
    return "report_id,drug,event\n" + "".join(rows)


@pytest.fixture(scope="module")
def licensed(new_warehouse):
    files = {
        "reports/mixed.csv": flat(EVENTS * 10),
        "reports/no_errors.csv": flat(["rash", "overdose"]),
        "reports/only_errors.csv": flat(["slip one", "slip two"]),
        "vocabularies/mdhier.asc": HIERARCHY,
        "vocabularies/atc.csv": "atc_code,atc_name\nB01A,Clot drugs\nB01AA03,warfarin\n",
    }
    settings = {"key_feature_adjust_for": [], "key_feature_permutations": 150}
    return new_warehouse(files).build("+path:models/marts/vigipoint", vars=settings)


def test_meddra_gives_the_subset_less_overdoses(licensed):
    assert licensed.rows(
        "select study, n_subset, n_comparator, subset_definition from study_subsets"
    ) == [
        ("medication_errors_mixed", 20, 40, "event slip one or slip two"),
        ("medication_errors_only_errors", 2, 0, "event slip one or slip two"),
    ]


def test_vocabulary_levels_are_features(licensed):
    rows = licensed.rows(
        "select covariate, value, subset_with, is_defining from key_features "
        "where dataset = 'mixed'"
    )
    assert {
        ("hlt", "slips", 20, True),
        ("hlt", "too much", 0, False),
        ("soc", "mishaps", 20, True),
        ("atc3", "b01a clot drugs", 10, False),
    } <= set(rows)


def test_no_comparator_gives_no_score(licensed):
    assert licensed.rows(
        "select distinct log2_or, is_key from key_features where dataset = 'only_errors'"
    ) == [(None, False)]


def test_settings_apply(licensed):
    assert licensed.rows("select distinct n_permutations from key_feature_permutations") == [(150,)]
    assert licensed.rows("select distinct adjusted_for from key_feature_adjustments") == [("",)]


def test_the_demo_has_the_papers_study_and_findings(demo):
    study = "study = 'medication_errors_faers'"
    assert demo.rows(f"select count(distinct subset) from study_subsets where {study}") == [(6,)]
    found = demo.rows(f"select value from key_features where {study} and subset = 'all' and is_key")
    assert {("US",), ("consumer",)} <= set(found)
