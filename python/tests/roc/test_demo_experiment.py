"""The general-practice paper's experiment, on the synthetic demo."""

from sklearn.metrics import roc_auc_score

from pvmart.simulate.demo import SEED
from pvmart.simulate.practice import catalogue_practice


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
    practice = catalogue_practice(n_events=500, seed=SEED)
    labels = {}
    for medicine in practice.medicines:
        labels[medicine.name, practice.terms[medicine.indications[0]]] = False
        labels |= {(medicine.name, effect.name): True for effect in medicine.side_effects}
    rows = demo.frame("from estimates where dataset = 'ehr_60d' and outcome_level = 'reported'")
    scores = rows.pivot(index=["drug", "description"], columns="method").reindex(list(labels))
    areas = {
        method + end: roc_auc_score(
            list(labels.values()), scores[f"estimate{end}", method].fillna(0)
        )
        for method in ("ror", "prr", "ebgm", "ic", "ic_adjusted", "ic_delta")
        for end in ("", "_lower")
    }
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
