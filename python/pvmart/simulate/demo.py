"""Writes the demo's data folder."""

import shutil
from pathlib import Path

from pvmart.project import source_digest
from pvmart.simulate.emergency import write_emergency_care
from pvmart.simulate.faers import write_faers
from pvmart.simulate.known_effects import write_known_effects, write_reference_pairs
from pvmart.simulate.practice import catalogue_practice
from pvmart.simulate.records import draw_records
from pvmart.simulate.reports import World
from pvmart.simulate.vaers import write_vaers
from pvmart.simulate.watchlist import write_review_inputs, write_watchlist

SEED = 1
_NOTICE = "Everything in this folder is synthetic. It says nothing about any real medicine.\n"


def ensure_demo(folder: Path) -> Path:
    """Write the demo, unless this version of the simulator has already done so."""
    notice = folder / "README.txt"
    text = f"{_NOTICE}Simulator version: {source_digest(Path(__file__).parent)}\n"
    if not notice.exists() or notice.read_text() != text:
        shutil.rmtree(folder, ignore_errors=True)
        write_demo(folder)
        notice.write_text(text)
    return folder


def write_demo(folder: Path) -> None:
    world = World(n_drugs=200, n_events=400, seed=SEED)
    write_faers(folder / "faers", world, "2022Q1", n_quarters=12, n_reports=5_000, seed=SEED)
    write_vaers(folder / "vaers", 2024, n_reports=5_000, seed=SEED)
    write_watchlist(folder / "definitions")
    write_review_inputs(folder)

    practice = catalogue_practice(n_events=500, seed=SEED)
    write_known_effects(folder / "definitions", practice, ["amoxicillin", "ethinyl estradiol"])
    write_reference_pairs(folder / "definitions", practice)
    records = draw_records(practice, n_patients=15_000, seed=SEED)
    records.write(folder / "ehr")
    write_emergency_care(folder, records, n_visits=900, seed=SEED)
