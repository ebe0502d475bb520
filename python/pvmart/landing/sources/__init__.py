"""The entries of the data folder, by folder name."""

from pvmart.landing.planning import Source
from pvmart.landing.sources import definitions, ehr, faers, flat, notes, omop, vaers, vocabularies

SOURCES: dict[str, Source] = {
    "faers": faers.SOURCE,
    "vaers": vaers.SOURCE,
    "reports": flat.SOURCE,
    "omop": omop.SOURCE,
    "ehr": ehr.SOURCE,
    "notes": notes.SOURCE,
    "labels": notes.LABELS_SOURCE,
    "definitions": definitions.SOURCE,
    "vocabularies": vocabularies.SOURCE,
}
