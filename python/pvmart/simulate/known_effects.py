"""Writes a synthetic practice's true side effects as the controls for ROC analysis."""

from collections.abc import Collection
from pathlib import Path

import pyarrow as pa

from pvmart.simulate.practice import Practice
from pvmart.simulate.writing import write_table


def write_known_effects(folder: Path, practice: Practice, drugs: Collection[str]) -> None:
    """Each effect has its Read codes for the health records, and its terms for the reports."""
    rows = [
        {"drug": medicine.name, "effect": effect.name, "event": spellings[event]}
        for medicine in practice.medicines
        if medicine.name in drugs
        for effect in medicine.side_effects
        for event in effect.events
        for spellings in (practice.codes, practice.terms)
    ]
    write_table(folder / "known_effects.csv", pa.Table.from_pylist(rows))


def write_reference_pairs(folder: Path, practice: Practice) -> None:
    """Side effects are the positives. The negatives are hard ones: each drug's main indication."""
    rows = []
    for medicine in practice.medicines:
        labels = {practice.terms[medicine.indications[0]]: 0}
        labels |= {effect.name: 1 for effect in medicine.side_effects}
        rows += [{"drug": medicine.name, "outcome": k, "label": v} for k, v in labels.items()]
    write_table(folder / "reference_pairs.csv", pa.Table.from_pylist(rows))
