"""Signals net of co-reported drugs, and the view of every estimate."""

import numpy as np
from pytest import approx
from scipy.stats import false_discovery_control

from analysis_data import REAL_PAIRS
from pvmart.stats.net import false_discovery_rates


def test_a_bystander_loses_its_signal_to_the_cause(client):
    """Cause has 40 reports of gout in 100, and its companion has 20 of those and no other."""
    expected = np.array([100, 80]) * 60 / 2180
    counts = np.array([40.0, 20.0])
    for _ in range(50):
        excess = np.maximum((counts + 0.5) / (expected + 0.5) - 1, 0)
        counts = [20, 0] + 20 * (1 + excess) / (1 + excess.sum())
    cause, companion = client.sql(
        "select n_net, is_net_signal, explained_by from net_signals "
        "where dataset = 'bystander' and event = 'gout' order by drug"
    ).fetchall()
    assert cause[:2] == (approx(counts[0], abs=0.05), True)
    assert companion == (approx(counts[1], abs=0.05), False, "cause")


def test_every_signal_by_adjusted_ic_has_one_row(client):
    pairs = "select dataset, drug, event, n_both from {} order by all"
    signals = client.sql(pairs.format("signals where is_ic_adjusted_signal")).fetchall()
    assert len(signals) > 500
    assert client.sql(pairs.format("net_signals")).fetchall() == signals


def test_on_regimens_net_signals_are_far_more_often_real(client):
    def found(rule):
        query = f"select drug, event from net_signals where dataset = 'regimens' and {rule}"
        pairs = set(client.sql(query).fetchall())
        return len(pairs & REAL_PAIRS) / len(pairs), pairs & REAL_PAIRS

    (precision, real), (net_precision, net_real) = found("true"), found("is_net_signal")
    assert net_precision > 1.5 * precision
    assert len(net_real) > 0.9 * len(real)
    assert found("q_value <= 0.05")[0] >= 0.95
    assert sum(event == "shared effect" for _, event in net_real) == 2


def test_q_values_agree_with_scipy():
    p_values = np.random.default_rng(0).random(30) ** 6
    expected = false_discovery_control(np.r_[p_values, np.ones(170)])[:30]
    assert false_discovery_rates(p_values, 200) == approx(expected)


def test_estimates_are_ratios(client):
    pair = "dataset = 'bystander' and drug = 'cause' and"
    found = dict(
        client.sql(
            f"select method, estimate from estimates where {pair} outcome = 'gout'"
        ).fetchall()
    )
    assert found["ror"] == approx(40 * 2060 / (60 * 20))
    assert found["ic"] == found["ic_adjusted"] == approx(40.5 / (100 * 60 / 2180 + 0.5))
    assert found["ic_net"] == approx(found["ic"]), "the companion takes none of its reports"


def test_the_public_reports(new_warehouse, public):
    """VAERS 1990 to 2002."""
    warehouse = new_warehouse({"vaers": public / "data/vaers"}).build("+net_signals")
    query = "select drug from net_signals where event = ? and is_net_signal"
    [(vaccine,)] = warehouse.rows(query, "intussusception")
    assert "rotashield" in vaccine
    assert any("influenza" in drug for (drug,) in warehouse.rows(query, "guillain-barre syndrome"))
