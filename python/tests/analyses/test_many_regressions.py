"""More regressions than one pass over the reports serves, each against statsmodels."""

from itertools import product

import numpy as np
import pandas as pd
import statsmodels.api as sm
from pytest import approx

from warehouse import lines

DRUGS = [f"drug{letter}" for letter in "abcdefg"]
EVENTS = ["ileus", "rash", "nausea", "cough", "gout", "fever", "chills"]


def test_every_pair_has_its_own_regression(new_warehouse):
    rng = np.random.default_rng(5)
    marks = pd.DataFrame(rng.random((1500, 14)) < 0.3, columns=DRUGS + EVENTS)
    marks = marks[marks[DRUGS].any(axis=1) & marks[EVENTS].any(axis=1)]
    pairs = list(product(DRUGS, EVENTS))
    rows = (f"{n},{d},{e}" for d, e in pairs for n in marks.index[marks[d] & marks[e]])
    warehouse = new_warehouse(
        {
            "reports/many.csv": lines("report_id,drug,event", *rows),
            "definitions/watchlist.csv": lines("drug,event", *map(",".join, pairs)),
        }
    ).build("+signal_sensitivity", vars={"regression_pairs": len(pairs)})

    built = warehouse.rows(
        "select drug, event, ror from signal_sensitivity where analysis = 'logistic regression'"
    )
    terms = sm.add_constant(marks[DRUGS].astype(float))
    odds_ratios = {event: np.exp(sm.Logit(marks[event], terms).fit().params) for event in EVENTS}
    assert {(drug, event): ror for drug, event, ror in built} == approx(
        {(drug, event): odds_ratios[event][drug] for drug, event in pairs}, rel=1e-4
    )
