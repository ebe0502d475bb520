import numpy as np
from pytest import approx
from scipy.stats import norm


def test_calibrated_p_values_and_limits_follow_the_empirical_null(demo):
    rows = demo.frame("""
        from estimates inner join empirical_nulls using (dataset, method)
        where drug = 'amoxicillin' and method in ('ror', 'ic_delta') and estimate > 0
    """)
    error = np.log(rows.estimate / rows.estimate_lower) / norm.ppf(0.975)
    distance, spread = np.log(rows.estimate) - rows.null_mean, np.hypot(rows.null_sd, error)
    assert len(rows) > 100
    assert list(rows.calibrated_p) == approx(2 * norm.sf(abs(distance) / spread), abs=1e-6)
    assert list(rows.calibrated_lower) == approx(np.exp(norm.ppf(0.025, distance, spread)))


def test_a_method_with_no_null_is_not_calibrated(demo):
    assert demo.rows("""
        select count(*) > 0, count(calibrated_p), count(calibrated_upper)
        from estimates anti join empirical_nulls using (dataset, method) where drug = 'warfarin'
    """) == [(True, 0, 0)]
