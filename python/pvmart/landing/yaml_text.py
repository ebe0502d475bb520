"""Reads a YAML file as text, lists and mappings, and nothing else."""

from collections.abc import Hashable
from typing import Any

import yaml

from pvmart.errors import InputError
from pvmart.landing.files import InputFile
from pvmart.landing.text import read_blocks

MAX_YAML_BYTES = 2**20
MAX_YAML_DEPTH = 20


class _TextLoader(yaml.BaseLoader):
    """Keeps every scalar as written, so that `NO` is Norway and `007` keeps its zeros."""

    depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.depth += 1
        if self.depth > MAX_YAML_DEPTH:
            problem = f"it is nested deeper than the limit of {MAX_YAML_DEPTH} levels"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=self.get_mark())
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node

    def construct_mapping(self, node: Any, deep: bool = False) -> dict[Hashable, Any]:
        # PyYAML would keep the last of two equal keys and drop the first in silence.
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"the key {key.value} is repeated"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def read_yaml(file: InputFile) -> Any:
    with file.open() as stream:
        size = len(stream.read(MAX_YAML_BYTES + 1))
    if size > MAX_YAML_BYTES:
        raise InputError(f"{file.label} is over the limit of {MAX_YAML_BYTES // 2**20} MiB.")
    try:
        return yaml.load(b"".join(read_blocks(file)).decode(), _TextLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(
            f"{file.label} is not valid YAML at line {line}: {error.problem}."
        ) from None
    except yaml.YAMLError:
        raise InputError(f"{file.label} is not valid YAML: it is not plain text.") from None
