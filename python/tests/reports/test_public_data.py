"""Real reports, against answers from pvda 0.0.4, openEBGM 0.9.1 and an independent fit."""

import numpy as np
import pandas as pd
import pytest

RESULTS = ("+signals", "+ebgm_priors", "+report_funnel", "+load_audit", "+drug_name_map")


@pytest.fixture(scope="module")
def as_given(new_warehouse, public):
    files = ["reports/caers.csv", "reports/faers_2022q3.csv.gz", "faers/faers_ascii_2022Q4.zip"]
    warehouse = new_warehouse({name: public / "data" / name for name in files})
    return warehouse.build(*RESULTS, vars={"map_drug_names": False})


@pytest.fixture(scope="module")
def by_default(new_warehouse, public):
    entries = ["faers", "vaers"]
    return new_warehouse({name: public / "data" / name for name in entries}).build(*RESULTS)


def test_every_caers_pair_matches_pvda_and_openebgm(as_given, public):
    expected = pd.read_csv(
        public / "expected/caers_signals.csv.gz", keep_default_na=False, na_values=[""]
    )
    actual = as_given.frame("select * from signals where dataset = 'caers'")
    both = expected.merge(actual, on=["drug", "event"], suffixes=("", "_ours"))
    assert len(both) == len(actual) == len(expected) == 17_121

    for column in expected.columns[2:]:
        given = both[both[column].notna()]
        theirs, ours = given[column].astype(float), given[f"{column}_ours"].astype(float)
        if column.startswith("ebgm"):
            assert (abs(ours - theirs) <= np.maximum(0.01, 0.01 * theirs)).all(), column
        else:
            tolerance = 0 if column.startswith(("n_", "has_")) else 1e-5
            np.testing.assert_allclose(ours, theirs, rtol=0, atol=tolerance, err_msg=column)


@pytest.mark.parametrize(
    ("dataset", "prior", "n_signals"),
    [
        ("caers", (0.1859, 0.2126, 2.300, 1.641, 0.4683), 105),
        ("faers_2022q3", (0.1521, 0.02124, 0.6859, 0.9163, 0.0608), 6335),
    ],
)
def test_prior_matches_the_reference_fit(as_given, dataset, prior, n_signals):
    fit = "select alpha_1, beta_1, alpha_2, beta_2, p from ebgm_priors where dataset = ?"
    assert as_given.rows(fit, dataset)[0] == pytest.approx(prior, rel=0.002)
    count = "select count(*) from signals where dataset = ? and is_ebgm_signal"
    assert as_given.rows(count, dataset)[0][0] == pytest.approx(n_signals, rel=0.001)


def test_2022q4_accounts_for_its_reports(as_given):
    left = dict(
        as_given.rows("select step, reports_left from report_funnel where dataset = 'faers'")
    )
    assert (left["loaded"], left["no event"]) == (1562, 754)


def test_brand_and_ingredient_are_one_drug_by_default(new_warehouse, public, as_given):
    name = "reports/faers_2022q3.csv.gz"
    mapped = new_warehouse({name: public / "data" / name}).build("+signals")
    reports = """
        select distinct drug, n_drug from signals
        where dataset = 'faers_2022q3' and drug in ('eliquis', 'apixaban')
    """
    apart = dict(as_given.rows(reports))
    assert mapped.rows(reports) == [("apixaban", apart["eliquis"] + apart["apixaban"])]


def test_all_five_faers_layouts_load_together_with_no_line_lost(by_default):
    audit = by_default.one("""
        select count(*) filter (input_table = 'faers_demo') as n_quarters,
            sum(rows_read) filter (input_table = 'faers_demo') as n_read,
            sum(rows_rejected) as n_rejected
        from load_audit
    """)
    assert audit == {"n_quarters": 5, "n_read": 100 + 9 + 100 + 1562 + 25, "n_rejected": 0}


def test_rotashield_signals_for_intussusception_by_all_four_measures(by_default):
    assert by_default.rows("""
        select n_both, is_ror_signal, is_prr_signal, is_ic_signal, is_ebgm_signal from signals
        where dataset = 'vaers' and drug = 'rotavirus (rotashield)' and event = 'intussusception'
    """) == [(123, True, True, True, True)]


def test_adjustment_clears_most_vaccines_given_beside_rotashield(by_default):
    # Five vaccines are left: these four, and Rotashield itself.
    assert by_default.rows("""
        select count(*) filter (is_ic_signal), count(*) filter (is_ic_adjusted_signal) from signals
        where dataset = 'vaers' and drug != 'rotavirus (rotashield)' and event = 'intussusception'
    """) == [(13, 4)]
