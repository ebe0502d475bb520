from benchmarks.ehr_accuracy import accuracy, write_scenario
from pvmart.simulate.records import Habits


def test_ic_delta_ranks_side_effects_above_indications_and_comorbidities(new_warehouse):
    warehouse = new_warehouse({})
    write_scenario(warehouse.data, Habits(), seed=11)
    warehouse.build(
        "+roc_summary",
        "+signals",
        "+self_controlled_signals",
        "+active_comparator_risks",
        vars={"roll_up_codes": False, "ehr_windows": []},
    )
    measured = accuracy(warehouse.data)
    top_ten, partial_auc = measured["ic_delta_lower"]
    assert top_ten >= 0.75
    assert partial_auc >= 0.018
    # The simulation is hard enough to fool the paper's measure.
    assert measured["ror"][0] < top_ten / 2
