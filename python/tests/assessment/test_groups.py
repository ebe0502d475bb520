import pytest

from crafted_data import MIXED

BLEEDS = ["melaena", "gastrointestinal hemorrhage", "epistaxis"]


@pytest.mark.parametrize(
    ("labels", "drugs", "events"),
    [
        (("reported", "warfarin", "group", "bleeding"), ["warfarin"], BLEEDS),
        (("group", "anticoagulants", "reported", "rash"), ["warfarin", "apixaban"], ["rash"]),
        (
            ("group", "anticoagulants", "group", "gastrointestinal bleeding"),
            ["warfarin", "apixaban"],
            BLEEDS[:2],
        ),
        # The user's group of this name replaces the shipped one, which has aspirin.
        (("group", "antiplatelets", "group", "bleeding"), ["apixaban"], BLEEDS),
        (
            ("atc2", "x01 made-up thinners", "soc", "vessels"),
            ["warfarin", "apixaban"],
            ["melaena", "epistaxis"],
        ),
        (("atc4", "x01aa", "soc", "gut"), ["warfarin"], ["melaena"]),
        (("reported", "aspirin", "smq", "blood loss (smq)"), ["aspirin"], ["melaena"]),
        (
            ("reported", "aspirin", "smq broad", "blood loss (smq)"),
            ["aspirin"],
            ["melaena", "epistaxis"],
        ),
    ],
)
def test_a_report_counts_once_in_a_group(crafted, labels, drugs, events):
    with_drug = set(MIXED[MIXED.drug.isin(drugs)].report_id)
    with_event = set(MIXED[MIXED.event.isin(events)].report_id)
    query = """
        select n_both, n_drug, n_event, n_total from group_signals
        where dataset = 'mixed' and (drug_level, drug, event_level, event) = (?, ?, ?, ?)
    """
    assert crafted.rows(query, *labels) == [
        (len(with_drug & with_event), len(with_drug), len(with_event), 3000)
    ]


def test_a_group_of_one_scores_as_its_member_does(demo):
    scores = "n_both, expected_adjusted, ror_lower, ic_adjusted_lower, ebgm, ebgm_lower"
    query = f"""
        select {scores} from {{}}
        where dataset = 'vaers' and drug = ? and event = 'intussusception'
    """
    [member] = demo.rows(query.format("signals"), "rotavirus (synthetic brand)")
    assert None not in member
    assert demo.rows(query.format("group_signals"), "rv") == [pytest.approx(member, rel=1e-3)]


def test_shipped_groups_hold_both_spellings_and_codes(crafted):
    members = crafted.rows(
        "select code, code_system from event_groups where group_name = 'bleeding'"
    )
    assert {
        ("oesophageal haemorrhage", None),
        ("esophageal hemorrhage", None),
        ("melena", None),
        ("578", "icd9"),
        ("K92.2", "icd10"),
        ("J68..", "read"),
        ("74474003", "snomed"),
    } <= set(members)


def test_a_term_and_a_group_of_one_name_can_both_be_asked_for(crafted):
    query = "select n_both from pair_profile('filler', ?) where dataset = 'hostile'"
    assert crafted.rows(query, "bleeding") == [(61,)]
    assert crafted.rows(query, "bleeding [reported]") == [(60,)]
