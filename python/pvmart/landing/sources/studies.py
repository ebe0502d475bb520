"""The vigiPoint studies file, landed as one row per clause."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from pvmart.landing.files import InputFile
from pvmart.landing.layout import Column, Layout, Rows
from pvmart.landing.yaml_text import read_yaml
from pvmart.vigipoint.studies import study_clauses

_COLUMNS = (
    *map(Column, ("study", "dataset", "part", "name", "parent", "covariate", "value")),
    Column("is_exclusion", "flag"),
    Column("rule", "integer"),
    Column("range_from", "number"),
    Column("range_below", "number"),
    Column("top", "integer"),
)


def is_studies_file(file: InputFile) -> bool:
    return file.name.name in ("studies.yml", "studies.yaml")


def _read(file: InputFile) -> Iterator[Rows]:
    if clauses := study_clauses(file.label, read_yaml(file)):
        columns = {
            column.name: ["" if (v := row.get(column.name)) is None else str(v) for row in clauses]
            for column in _COLUMNS
        }
        yield Rows(pa.table(columns), np.arange(len(clauses)))


LAYOUT = Layout("studies", _COLUMNS, delimiters=":", all_or_nothing=True, reader=_read)
