"""Splits a table for fits that are made one group at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa


def row_groups(table: pa.Table, keys: Sequence[str]) -> dict[tuple[Any, ...], pa.Array]:
    """For each value of the columns `keys`, the positions of its rows, in order."""
    numbered = table.select(keys).append_column("row", pa.array(np.arange(len(table))))
    groups = numbered.group_by(keys, use_threads=False).aggregate([("row", "list")])
    values = zip(*(groups[key].to_pylist() for key in keys), strict=True)
    return {value: rows.values for value, rows in zip(values, groups["row_list"], strict=True)}
