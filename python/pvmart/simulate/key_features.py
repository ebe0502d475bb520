"""Draws a flat file of reports in which one event has planted key features."""

import numpy as np
import pyarrow as pa

from pvmart.simulate.reports import choose

SUBSET_EVENT = "medication error"
_COUNTRIES = [
    *("US", "CA", "DE", "GB", "KR", "FR", "JP", "IT", "AU", "ES", "NL", "IN", "BR", "CN", "SE"),
    *("TH", "MX", "CH", "NZ", "DK", "NO", "FI", "BE", "AT", "IE", "PT", "GR", "PL", "CZ", "HU"),
    *("TR", "ZA", "NG", "KE", "MA", "EG", "AR", "CL", "PE", "CO", "MY", "SG", "PH", "ID", "VN"),
]


def planted_reports(
    n_reports: int, n_subset: int, n_drugs: int, n_events: int, seed: int
) -> pa.Table:
    """Rows of a flat file. `n_subset` of its reports have `SUBSET_EVENT`.

    Those are more often from the US, from pharmacists, about children and about `drug 3`, and less
    often fatal. Two more columns are commoner in the US, and so in the subset, although within a
    country `form` makes no difference and an online `channel` halves the odds.
    """
    rng = np.random.default_rng(seed)
    shares = _falling(len(_COUNTRIES) - 1)
    country = rng.choice(_COUNTRIES, n_reports, p=[0.49, *(0.51 * shares)])
    is_us = country == "US"
    is_online, is_new_form = rng.random((2, n_reports)) < np.where(is_us, 0.88, 0.08)
    age, is_fatal = rng.integers(0, 95, n_reports), rng.random(n_reports) < 0.1
    reporter = choose(rng, {"CN": 30, "MD": 40, "HP": 15, "PH": 9, "LW": 2, "": 4}, n_reports)
    # Each row has a drug and an event, so a report has up to this many of both.
    report = np.repeat(np.arange(n_reports), 1 + rng.poisson(1.2, n_reports))
    drug = rng.choice(n_drugs, len(report), p=_falling(n_drugs))
    event = rng.choice(n_events, len(report), p=_falling(n_events))

    odds = np.where(is_us, 12.0, 1) * np.where(is_online, 0.5, 1) * np.where(is_fatal, 0.2, 1)
    odds *= np.where(reporter == "PH", 2.5, 1) * np.where((age >= 2) & (age < 12), 2.5, 1)
    odds[report[drug == 3]] *= 3
    in_subset = np.argsort(np.log(odds) + rng.logistic(size=n_reports))[-n_subset:]
    drug = np.append(drug, drug[np.searchsorted(report, in_subset)])
    report, event = np.append(report, in_subset), np.append(event, np.full(n_subset, n_events))

    details = pa.table(
        {
            "report_id": np.arange(1, n_reports + 1),
            "date": np.datetime64("2024-12-31")
            - rng.exponential(3000, n_reports).astype(int) % 15_000,
            "age": pa.array(age, mask=rng.random(n_reports) < 0.25),
            "sex": choose(rng, {"F": 56, "M": 37, "": 7}, n_reports),
            "country": country,
            "reporter": reporter,
            "report_type": choose(rng, {"spontaneous": 85, "study": 12, "other": 3}, n_reports),
            "fatal": np.where(is_fatal, "yes", "no"),
            "channel": np.where(is_online, "online", "paper"),
            "form": np.where(is_new_form, "new", "old"),
        }
    )
    drugs = pa.array([f"drug {number}" for number in range(n_drugs)])
    events = pa.array([*(f"event {number}" for number in range(n_events)), SUBSET_EVENT])
    rows = details.take(report).append_column("drug", drugs.take(drug))
    return rows.append_column("event", events.take(event))


def _falling(n: int) -> np.ndarray:
    weights = 1 / (np.arange(n) + 5)
    return weights / weights.sum()
