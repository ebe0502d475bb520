"""Common conditions, so that models have findings to learn from without a UMLS licence."""

from functools import cache
from importlib.resources import files

import yaml


@cache
def open_conditions() -> dict[str, str]:
    """Each lower-case name of a condition, with its concept."""
    listed = yaml.safe_load(files(__package__).joinpath("conditions.yml").read_text("utf-8"))
    return {name: concept for concept, names in listed.items() for name in (concept, *names)}
