"""Practices built to fool a comparison. Each has its own drugs, so that they share one build."""

from datetime import date, timedelta
from math import exp, sqrt

import pytest
from pytest import approx

from benchmarks.cohort_accuracy import accuracy
from pvmart.simulate.confounding import write_confounded_practice
from warehouse import lines


class Practice:
    def __init__(self):
        self.patients, self.prescriptions, self.events = [], [], []

    def add(self, n, drug, events=(), born=1950, period=(-2000, 2000), also=(), died=None):
        """`events` and `also` hold codes and further drugs, each with its day."""

        def day(number):
            return "" if number is None else date(2020, 1, 1) + timedelta(number)

        for _ in range(n):
            patient = f"p{len(self.patients)}"
            self.patients.append(
                f"{patient},{born},F,{day(period[0])},{day(period[1])},{day(died)}"
            )
            self.prescriptions += [f"{patient},{day(d)},{name},," for name, d in [(drug, 0), *also]]
            for code, number in events:
                code, _, system = code.partition("@")
                self.events.append(f"{patient},{day(number)},{code},{system or 'local'}")

    def arm(self, drug, n_cases, n, code="bleed", **options):
        self.add(n_cases, drug, [(code, 30)], **options)
        self.add(n - n_cases, drug, **options)

    def files(self):
        return {
            "ehr/patients/1.csv": lines(
                "patient_id,birth_year,sex,start_date,end_date,death_date", *self.patients
            ),
            "ehr/prescriptions/1.csv": lines(
                "patient_id,date,drug,days_supply,end_date", *self.prescriptions
            ),
            "ehr/events/1.csv": lines("patient_id,date,code,code_system", *self.events),
        }


def traps():
    practice = Practice()
    add, arm = practice.add, practice.arm
    arm("censoring a", 20, 200)
    arm("censoring b", 5, 50)
    add(150, "censoring b", period=(-2000, 1))

    arm("age a", 40, 200, born=1935)
    arm("age a", 1, 50, born=1975)
    arm("age b", 10, 50, born=1935)
    arm("age b", 4, 200, born=1975)

    arm("prevalent a", 10, 100)
    arm("prevalent b", 10, 100)
    arm("prevalent b", 3, 300, period=(0, 2000))

    add(20, "prior a", [("fibrillation", -200), ("fibrillation", 30)])
    arm("prior a", 2, 80, "fibrillation")
    arm("prior b", 2, 100, "fibrillation")

    arm("apart a", 30, 100, born=1935)
    arm("apart b", 1, 100, born=1995)
    arm("apart a", 0, 2, born=1995)
    arm("apart b", 0, 2, born=1935)

    arm("harm a", 30, 200, "ulcer")
    arm("harm b", 10, 200, "ulcer")
    add(10, "harm b", [("ulcer", 30)], also=[("harm a", 20)])
    add(3, "harm a", also=[("harm b", 0)])
    add(4, "harm a", period=(-179, 2000))
    add(5, "harm a", period=(-2000, 0))

    arm("fatal b", 0, 50)
    add(40, "fatal a")
    add(10, "fatal a", [("after death", 40)], died=20)

    arm("same day", 20, 99, "angioedema")
    add(1, "same day", [("angioedema", 0)])
    arm("bystander", 1, 1000, "angioedema")
    add(5, "leaver", [("myopathy", 40)], period=(-2000, 10))
    add(5, "stayer", [("myopathy", 40)])

    # After the washout: 100 days of baseline, 31 before, 60 at risk, 60 of later use and 200 more.
    for n, day in [(6, 10), (1, -5), (2, 210), (3, -100), (2, 100)]:
        add(n, "series", [("seizure", day)], period=(-310, 320), also=[("series", 200)])
    for day in (-20, -10, 0, 10, 20, 30, 700):
        add(2, "protopathic", [("pain", day)])

    for number in range(200):
        add(1, "early", [("fading", 1 + number % 5)], born=1950 + number % 8)

    for code in ("I85.0@ICD-10", "K29.0@ICD-10", "I85.00@ICD-10-CM", "J680.@CTV3", "XJ68.@CTV3"):
        add(1, f"coded {code.split('@')[0].replace('.', '')}", [(code, 5)])
    add(1, "odd", born=150)
    practice.prescriptions += ["p0,2020-06-01,odd,-30,", "p0,2020-06-01,odd,,2020-05-01"]
    return practice.files()


@pytest.fixture(scope="module")
def practice(new_warehouse):
    pairs = ("censoring", "age", "prevalent", "prior", "apart", "fatal")
    warehouse = new_warehouse(traps())
    write_confounded_practice(warehouse.data, n_patients=20_000, seed=1)
    for table in ("patients", "prescriptions", "events"):
        (warehouse.data / f"ehr/{table}.csv").rename(warehouse.data / f"ehr/{table}/2.csv")
    with (warehouse.data / "definitions/groups.csv").open("a") as groups:
        groups.write(lines(*(f"{pair},drug,{pair} {arm}" for pair in pairs for arm in "ab")))
    warehouse.write(
        {
            "definitions/watchlist.csv": lines(
                *("drug,event,comparator", "harm a,ulcer,harm b", "series,seizure,"),
                *("protopathic,pain,", "fatal a,death,", "same day,angioedema,"),
                ",fading,",
            )
        }
    )
    process = warehouse.dbt(
        *("run", "--select", "+path:models/marts/ehr", "+int_record_pairs"),
        vars={"ehr_windows": ["ever", 20], "map_drug_names": False},
    )
    assert process.returncode == 0, process.stdout[-6000:]
    warehouse.log = process.stdout
    return warehouse


def row_of(practice, table, drug, event, dataset="ehr_60d"):
    query = f"from {table} where drug = ? and event = ? and dataset = ?"
    return practice.one(query, drug, event, dataset)


def risks(practice, *pair):
    return row_of(practice, "active_comparator_risks", *pair)


@pytest.mark.parametrize(
    ("drug", "event", "ratio"),
    [
        ("censoring a", "bleed", (20 / 11400) / (5 / 3000)),
        ("age a", "bleed", 1),
        ("prevalent a", "bleed", 1),
        ("prior a", "fibrillation", (2 / 4740) / (2 / 5940)),
    ],
)
def test_a_drug_with_no_effect_is_not_flagged(practice, drug, event, ratio):
    row = risks(practice, drug, event)
    assert row["risk_ratio"] == approx(ratio)
    assert (row["is_risk_ratio_signal"], row["withheld_because"]) == (False, None)


def test_the_crude_ratio_and_the_balance_show_the_confounding(practice):
    assert risks(practice, "age a", "bleed")["crude_risk_ratio"] == approx(41 / 13770 * 14580 / 14)
    row = practice.one("from cohort_balance where drug = 'age a' and covariate = 'age band=85'")
    assert (row["difference_before"], row["difference_after"]) == approx((0.6 / 0.4, 0))


def test_an_old_diagnosis_that_is_coded_again_is_no_signal(practice):
    row = risks(practice, "prior a", "fibrillation")
    assert (row["n_cases"], row["n_exposed"], row["n_with_history"]) == (2, 80, 20)
    own = row_of(practice, "self_controlled_signals", "prior a", "fibrillation")
    assert (own["n_year_before"], own["is_ic_delta_signal"]) == (20, False)


def test_one_record_on_the_day_does_not_hide_an_effect(practice):
    row = row_of(practice, "self_controlled_signals", "same day", "angioedema")
    assert (row["n_same_day"], row["control_ratio"], row["is_ic_delta_signal"]) == (1, 1, True)


def test_the_watchlists_comparator_finds_an_effect_and_a_switch_ends_follow_up(practice):
    row = risks(practice, "harm a", "ulcer")
    days, other_days = 170 * 60 + 30 * 30, 190 * 60 + 10 * 30 + 10 * 20
    ratio, margin = 30 / days * other_days / 10, 1.959964 * sqrt(1 / 30 + 1 / 10)
    assert (row["drug_group"], row["is_risk_ratio_signal"]) == ("harm b", True)
    assert row["comparator_person_years"] == approx(other_days / 365.25)
    assert (row["risk_ratio"], row["risk_ratio_lower"]) == approx((ratio, ratio / exp(margin)))
    share = days / (days + other_days)
    assert row["detectable_ratio"] == approx(exp(2.801585 / sqrt(40 * share * (1 - share))))


def test_the_funnel_accounts_for_everyone(practice):
    assert practice.rows(
        "select n_exposed, comparator_exposed from cohort_funnel "
        "where drug = 'harm a' order by step_number"
    ) == [(212, 210), (209, 210), (205, 210), (200, 210)]


def test_cumulative_incidence_allows_for_those_who_left(practice):
    assert practice.rows("""
        select arm, n_at_risk, risk_per_1000 from pair_incidence('Censoring A', 'bleed')
        where dataset = 'ehr_60d' and day = 60 order by arm
    """) == [("comparator", 45, approx(100)), ("drug", 180, approx(100))]


def test_arms_with_little_in_common_raise_no_flag(practice):
    row = risks(practice, "apart a", "bleed")
    assert row["crude_risk_ratio_lower"] > 1
    assert row["withheld_because"].startswith("poor overlap")
    assert not row["is_risk_ratio_signal"]


def test_death_is_an_outcome_in_each_window_and_ends_observation(practice):
    for dataset, last_day in [("ehr_20d", 20), ("ehr_60d", 60)]:
        row = risks(practice, "fatal a", "death", dataset)
        assert (row["n_cases"], row["comparator_cases"], row["is_risk_ratio_signal"]) == (10, 0, 1)
        assert row["person_years"] == approx((10 * 20 + 40 * last_day) / 365.25)
        assert (
            row_of(practice, "self_controlled_signals", "fatal a", "death", dataset)["n_risk"] == 10
        )
    assert risks(practice, "fatal b", "death")["risk_ratio"] == 0
    assert not practice.rows("from signal_patients where event = 'after death'")


def test_no_window_counts_an_event_after_exit(practice):
    assert practice.rows("select distinct drug from signal_patients where event = 'myopathy'") == [
        ("stayer",)
    ]
    assert practice.rows("""
        select dataset, n_both, n_event from main_work.int_record_pairs where event_key in (
            select event_key from main_work.core_codes where event = 'myopathy'
        ) order by all
    """) == [("ehr_60d", 5, 5), ("ehr_ever", 5, 5)]


def test_a_case_series_by_hand(practice):
    row = row_of(practice, "case_series_estimates", "series", "seizure")
    ratio = (6 / 60) / (5 / 300)
    assert (row["window"], row["n_cases"], row["n_patients"]) == ("1-60", 6, 14)
    assert (row["rate_ratio"], row["before_ratio"]) == approx((ratio, 60 / 31), rel=1e-4)
    lower = ratio / exp(1.959964 * sqrt(1 / 6 + 1 / 5))
    assert (row["rate_ratio_lower"], row["is_rate_ratio_signal"]) == (approx(lower, rel=1e-4), True)


def test_a_case_series_with_every_case_in_the_window_is_a_finite_signal(practice):
    row = row_of(practice, "case_series_estimates", "same day", "angioedema")
    assert 1 < row["rate_ratio_lower"] < row["rate_ratio_upper"] < 1e6
    assert row["is_rate_ratio_signal"]


def test_a_case_series_takes_no_age_effect_from_the_window_alone(practice):
    # This event is watched with no drug. Half a case stands in for none in 3,730 days of baseline.
    row = row_of(practice, "case_series_estimates", "early", "fading")
    assert row["rate_ratio"] == approx((200.5 / 60) / (0.5 / 3730), rel=1e-3)


@pytest.mark.parametrize(
    ("drug", "event", "reason"),
    [("protopathic", "pain", "raised before the start"), ("fatal a", "death", "ends soon after")],
)
def test_a_case_series_whose_assumptions_fail_raises_no_flag(practice, drug, event, reason):
    row = row_of(practice, "case_series_estimates", drug, event)
    assert reason in row["withheld_because"]
    assert not row["is_rate_ratio_signal"]


def test_who_icd10_and_ctv3_codes_are_bleeds(practice):
    assert practice.rows("""
        select distinct drug from signal_patients where event = 'gastrointestinal bleeding'
        order by all
    """) == [("coded i850",), ("coded j680",), ("coded k290",)]


def test_impossible_values_are_counted_and_warned_of(practice):
    found = practice.rows("select finding, n_rows from record_audit where finding != 'usable'")
    assert sorted(found) == [
        ("end before the start, taken as unknown", 1),
        ("impossible birth year, taken as unknown", 1),
        ("impossible supply, taken as unknown", 1),
    ]
    assert all(finding in practice.log for finding, _ in found)


def test_true_ratios_are_recovered_from_a_confounded_practice(practice):
    adjusted = accuracy(practice.data, "risk_ratio")
    assert adjusted["coverage"] >= 0.9
    assert 1.6 <= adjusted["doubling"] <= 2.5
    assert accuracy(practice.data, "crude_risk_ratio")["coverage"] < 0.5


def test_without_observation_periods_there_is_no_washout_and_the_well_are_followed(new_warehouse):
    practice = Practice()
    practice.arm("warfarin", 20, 100, period=(None, None))
    practice.arm("apixaban", 2, 100, period=(None, None))
    warehouse = new_warehouse(practice.files())
    process = warehouse.dbt("run", "--select", "+active_comparator_risks")
    assert "no start of observation, so no washout" in process.stdout
    row = risks(warehouse, "warfarin", "bleed")
    assert (row["n_exposed"], row["risk_ratio"]) == (100, approx(10))
