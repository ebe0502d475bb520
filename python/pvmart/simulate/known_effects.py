"""Writes a synthetic practice's true side effects as the controls for ROC analysis."""

from collections.abc import Collection
from itertools import cycle, islice
from pathlib import Path

import pyarrow as pa

from pvmart.simulate import catalogue
from pvmart.simulate.practice import Practice
from pvmart.simulate.writing import write_table

_NEGATIVES_PER_DRUG = 3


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
    """Side effects are the positives. The negatives are events that no drug causes or treats."""
    related = {effect.event for effect in catalogue.EFFECTS}
    related |= {practice.terms[event] for each in practice.medicines for event in each.indications}
    unrelated = cycle(t for t in catalogue.EVENTS if t in practice.terms and t not in related)
    rows = []
    for medicine in practice.medicines:
        labels = dict.fromkeys(islice(unrelated, _NEGATIVES_PER_DRUG), 0)
        labels |= {effect.name: 1 for effect in medicine.side_effects}
        rows += [{"drug": medicine.name, "outcome": k, "label": v} for k, v in labels.items()]
    write_table(folder / "reference_pairs.csv", pa.Table.from_pylist(rows))
