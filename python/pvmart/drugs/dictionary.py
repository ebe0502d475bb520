"""The open drug dictionary of the drug-named-entity-recognition package (MIT)."""

import bz2
import pickle
from functools import cache
from importlib.metadata import distribution


@cache
def open_dictionary() -> dict[str, str]:
    """Each lower-case drug name, with the dictionary's main name for that drug."""
    variants = read_packaged_data(
        "drug-named-entity-recognition", "drug_named_entity_recognition/drug_ner_dictionary.pkl.bz2"
    )["drug_variant_to_canonical"]
    return {name: main[0] for name, main in variants.items() if len(main) == 1}


def read_packaged_data(package: str, file: str) -> dict:
    # The data is read directly: importing the package also loads code that calls web services.
    with bz2.open(str(distribution(package).locate_file(file))) as stream:
        return pickle.load(stream)
