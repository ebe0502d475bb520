"""IC delta, the self-controlled score of Norén et al. (2010)."""

import numpy as np
import pyarrow as pa

from pvmart.stats.gamma import IC_SHRINKAGE, log2_interval


def add_ic_delta(counts: pa.Table, level: float) -> pa.Table:
    """Score the risk window as for IC, with its expected count scaled by the controls' ratio."""
    observed, expected, ratio = (
        counts[name].to_numpy().astype(float)
        for name in ("n_risk", "expected_risk", "control_ratio")
    )
    expected = expected * ratio
    lower, upper = log2_interval(observed, expected, level)
    ic_delta = np.log2((observed + IC_SHRINKAGE) / (expected + IC_SHRINKAGE))
    for name, values in [
        ("ic_delta", ic_delta),
        ("ic_delta_lower", lower),
        ("ic_delta_upper", upper),
    ]:
        counts = counts.append_column(name, pa.array(values))
    return counts
