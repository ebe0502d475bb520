"""The case series against published answers, and the propensity score."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import sparse

from pvmart.stats.case_series import conditional_poisson
from pvmart.stats.propensity import propensity_scores, strata

ITP_AGES = [427, 488, 549, 610, 671]


@pytest.mark.parametrize(
    ("model", "event", "windows", "ages"),
    [
        ("am", "am", [(15, 35)], [548]),
        ("itp1", "itp", [(0, 42)], []),
        ("itp2", "itp", [(0, 42)], ITP_AGES),
        ("itp3", "itp", [(0, 14), (15, 28), (29, 42)], ITP_AGES),
    ],
)
def test_the_case_series_matches_the_r_package_sccs(public, model, event, windows, ages):
    events = pd.read_csv(public / f"expected/sccs_{event}dat.csv")
    days = events.drop_duplicates("case").merge(pd.DataFrame({"day": range(1000)}), how="cross")
    days = days[days.day.between(days.sta, days.end)]
    counts = events.groupby(["case", event]).size()
    design = [(days.day - days.mmr).between(*window) for window in windows]
    design += [np.digitize(days.day, ages) == band + 1 for band in range(len(ages))]
    logs, errors = conditional_poisson(
        days.case.to_numpy(),
        np.column_stack(design).astype(float),
        np.ones(len(days)),
        counts.reindex(zip(days.case, days.day, strict=True), fill_value=0).to_numpy(float),
    )
    expected = pd.read_csv(public / "expected/sccs_expected.csv").query("model == @model")
    assert logs == approx(expected.log_ri.to_numpy(), abs=1e-4)
    assert errors == approx(expected.se.to_numpy(), abs=1e-4)


def test_noise_does_not_part_small_arms():
    rng = np.random.default_rng(1)
    is_target = np.arange(300) < 150
    noise = sparse.csr_array((rng.random((300, 300)) < 0.05).astype(float))
    stratum = strata(propensity_scores(noise, is_target, np.zeros(300, dtype=bool)))
    assert np.isin(stratum[is_target], stratum[~is_target]).mean() > 0.9


def test_equal_scores_share_a_stratum_and_a_small_group_keeps_its_own():
    scores = np.repeat([0.1, 0.5, 0.9], [3, 94, 3])
    assert strata(scores).tolist() == [0] * 3 + [5] * 94 + [9] * 3
