"""Plain synthetic cases, some of them sent twice with a small loss, to test duplicate screening."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np

from pvmart.simulate.reports import World


@dataclass(frozen=True)
class Case:
    case_id: int
    received: date
    event_date: date | None
    age: float | None
    sex: str | None
    country: str | None
    # Each drug's name, and whether it is suspected.
    drugs: tuple[tuple[str, bool], ...]
    events: tuple[str, ...]
    version: int = 1


def draw_cases(world: World, n: int, seed: int) -> list[Case]:
    rng = np.random.default_rng(seed)
    reports = world.draw(rng, n, 2024)
    drugs: list[dict[str, bool]] = [{} for _ in range(n)]
    events: list[dict[str, None]] = [{} for _ in range(n)]
    for row, drug, role in zip(reports.drug_report, reports.drug, reports.role, strict=True):
        drugs[row].setdefault(world.drugs[drug].ingredient, role != "C")
    for row, event in zip(reports.event_report, reports.event, strict=True):
        events[row][world.events[event]] = None
    cases = []
    for row in range(n):
        received = date(2024, 1, 1) + timedelta(int(rng.integers(90)))
        began = received - timedelta(int(rng.exponential(60)))
        cases.append(
            Case(
                case_id=10_000_000 + row,
                received=received,
                event_date=began if rng.random() < 0.55 else None,
                age=None if np.isnan(reports.age[row]) else float(reports.age[row]),
                sex=str(reports.sex[row]) or None,
                country=str(reports.country[row]) or None,
                drugs=tuple(drugs[row].items()),
                events=tuple(events[row]),
            )
        )
    return cases


def send_again(cases: list[Case], share: float, seed: int) -> dict[int, Case]:
    """Copies of cases with two drugs and four events or more, by the id of the original."""
    rng = np.random.default_rng(seed)
    long = [case for case in cases if len(case.drugs) >= 2 and len(case.events) >= 4]
    copies = {}
    for index in rng.choice(len(long), int(share * len(cases)), replace=False):
        case = long[index]
        known = [name for name in ("event_date", "age", "sex", "country") if getattr(case, name)]
        loss = str(rng.choice([*known, "drugs", "events"]))
        left = None
        if loss in ("drugs", "events"):
            # The first drug is the primary suspect, which any sender would keep.
            terms = getattr(case, loss)
            dropped = rng.integers(loss == "drugs", len(terms))
            left = terms[:dropped] + terms[dropped + 1 :]
        changes: dict = {loss: left, "case_id": case.case_id + 10_000_000}
        copies[case.case_id] = replace(case, **changes)
    return copies
