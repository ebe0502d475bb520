"""Health records at the size of the general-practice paper, and with one enormous patient."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from benchmarks.harness import (
    Timing,
    data_folder,
    forget_builds,
    show,
    show_slowest,
    time_dbt,
    time_floor,
    time_query,
)
from pvmart.simulate.confounding import write_drug_classes
from pvmart.simulate.known_effects import write_known_effects
from pvmart.simulate.practice import Practice, invented_practice
from pvmart.simulate.records import Habits, Records, draw_records
from pvmart.simulate.writing import write_table

PAPER_PATIENTS = 69_616
THROUGH_ROC = ("run", "--select", "+roc_summary", "+roc_curves", "+roc_comparisons", "+signals")
_COUNTING = ("int_exposures", "int_exposure_windows", "int_record_margins", "int_record_pairs")
_STUDIES = ("+active_comparator_risks", "+cohort_funnel", "+case_series_estimates", "+estimates")
_VIEWS = ("signal_patients", "self_controlled_signals")
_PAIR = "drug = 'synthetic drug 0' and description = 'synthetic finding 0'"


def _practice() -> Practice:
    return invented_practice(n_drugs=1_000, n_events=10_755, drugs_per_patient=4.8, seed=7)


def write_practice(folder: Path, n_patients: int, has_giant: bool = False) -> None:
    """At 69,616 patients, about 1.86M events of 10,755 kinds and 678,000 prescriptions."""
    practice = _practice()
    records = draw_records(practice, n_patients, seed=7, habits=Habits(background_events=12.4))
    (_with_giant(records) if has_giant else records).write(folder / "ehr")
    write_known_effects(folder / "definitions", practice, ["synthetic drug 0", "synthetic drug 1"])


@contextmanager
def with_studies(folder: Path) -> Iterator[Path]:
    """Give the 40 commonest drugs classes of four, and 8 positive and 8 negative controls each."""
    practice, definitions = _practice(), folder / "definitions"
    medicines = practice.medicines[:40]
    controls = [
        {"drug": medicine.name, "outcome": practice.terms[event], "label": label}
        for medicine in medicines
        for label, events in enumerate(
            [medicine.comorbidities[:8], [effect.events[0] for effect in medicine.side_effects]]
        )
        for event in events
    ]
    write_drug_classes(definitions, [medicine.name for medicine in medicines], size=4)
    write_table(definitions / "reference_pairs.csv", pa.Table.from_pylist(controls))
    try:
        yield folder
    finally:
        for name in ("groups.csv", "reference_pairs.csv"):
            (definitions / name).unlink()


def _with_giant(records: Records) -> Records:
    """Give the first patient 5,000 more prescriptions and events, copied from other patients."""

    def grown(table: pa.Table) -> pa.Table:
        rows = table.take(np.random.default_rng(7).choice(len(table), 5_000))
        giant = pa.repeat(records.patients["patient_id"][0], len(rows))
        return pa.concat_tables([table, rows.set_column(0, "patient_id", giant)])

    return replace(
        records, prescriptions=grown(records.prescriptions), events=grown(records.events)
    )


def practice_folder(n_patients: int, has_giant: bool = False) -> Path:
    write = partial(write_practice, n_patients=n_patients, has_giant=has_giant)
    return data_folder(f"ehr_{n_patients}{'_giant' * has_giant}", write)


def time_through_roc(label: str, folder: Path, env: Mapping[str, str] | None = None) -> Timing:
    forget_builds(folder)
    timing = time_dbt(folder, *THROUGH_ROC, env=env)
    show(f"{label}: files to ROC, after dbt's start", timing.after_start, note=_peak(timing))
    return timing


def time_with_studies(label: str, folder: Path, env: Mapping[str, str] | None = None) -> Timing:
    forget_builds(folder)
    with with_studies(folder):
        timing = time_dbt(folder, *THROUGH_ROC, *_STUDIES, env=env)
    show(f"{label}: the same, with the studies", timing.after_start, note=_peak(timing))
    return timing


def _peak(timing: Timing) -> str:
    return f"{timing.peak_gb:.1f} GB at the peak"


def run() -> None:
    folder = practice_folder(PAPER_PATIENTS)
    show("floor: load and join, whole process", time_floor("ehr", folder).seconds)
    joins = float((folder / "floor_join_seconds").read_text())
    show("floor: range joins for both windows", joins)

    show_slowest(time_through_roc("the paper's size", folder))
    # On one dbt thread, each node has both cores and their times add up.
    alone = time_dbt(folder, "run", "--threads=1", "--select", *_COUNTING)
    show("counts for both windows, with strata", sum(alone.nodes[n] for n in _COUNTING), joins)

    show_slowest(time_with_studies("the paper's size", folder))

    time_dbt(folder, "run", "--select", "chronograph", "int_chronograph_shares", *_VIEWS)
    for table in ("signals", "self_controlled_signals", "chronograph", "signal_patients"):
        show(f"one pair from {table}", time_query(folder, f"from {table} where {_PAIR}"))

    giant = practice_folder(PAPER_PATIENTS, has_giant=True)
    time_through_roc("with a patient of 5,000 by 5,000", giant)
