"""The general-practice paper's experiment, on the synthetic demo."""


def test_both_drugs_are_judged_in_reports_and_both_windows(demo):
    rows = demo.rows(
        "select drug, dataset, count(*) from roc_summary where drug is not null group by all"
    )
    assert set(rows) == {
        (drug, dataset, n_methods)
        for drug in ("amoxicillin", "ethinyl estradiol")
        for dataset, n_methods in [("faers", 12), ("ehr_ever", 10), ("ehr_60d", 12)]
    }


def test_only_ic_delta_tells_side_effects_from_indications(demo):
    areas = dict(
        demo.rows("select method, auc from roc_summary where drug is null and dataset = 'ehr_60d'")
    )
    assert areas.pop("ic_delta_lower") > 0.85
    assert max(areas[name] for name in areas if name.startswith(("ror", "prr", "ebgm"))) < 0.7
    assert max(areas[name] for name in ("ic", "ic_lower", "ic_adjusted_lower")) < 0.7


def test_warfarin_signals_for_bleeding_and_ranitidine_not_for_cancer(demo):
    assert demo.rows("""
        select drug, is_ic_delta_signal from self_controlled_group_signals
        where drug = 'warfarin' and event = 'gastrointestinal bleeding'
        union all
        select drug, is_ic_delta_signal from self_controlled_signals
        where drug = 'ranitidine' and description = 'bladder cancer'
        order by drug
    """) == [("ranitidine", False), ("warfarin", True)]
