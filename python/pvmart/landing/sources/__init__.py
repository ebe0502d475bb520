"""The entries of the data folder, by folder name."""

from pvmart.landing.planning import Source
from pvmart.landing.sources import (
    decisions,
    definitions,
    drug_labels,
    ehr,
    faers,
    flat,
    notes,
    omop,
    vaers,
    vocabularies,
)

SOURCES: dict[str, Source] = {
    "faers": faers.SOURCE,
    "vaers": vaers.SOURCE,
    "reports": flat.SOURCE,
    "omop": omop.SOURCE,
    "ehr": ehr.SOURCE,
    "notes": notes.SOURCE,
    "labels": notes.LABELS_SOURCE,
    "decisions": decisions.SOURCE,
    "drug_labels": drug_labels.SOURCE,
    "definitions": definitions.SOURCE,
    "vocabularies": vocabularies.SOURCE,
}
