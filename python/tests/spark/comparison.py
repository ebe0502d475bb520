"""Compares one result table between the engines."""

import duckdb
import numpy as np
import pyarrow as pa

RELATIVE, ABSOLUTE = 1e-6, 1e-9


def differences(expected, actual):
    """What differs, in words. Only floating-point columns have a tolerance, and order is free."""
    if _kinds(expected) != _kinds(actual):
        return [f"columns differ: {set(_kinds(expected)) ^ set(_kinds(actual)) or 'in order'}"]
    if len(expected) != len(actual):
        return [f"{len(expected)} rows became {len(actual)}"]
    expected, actual = _sorted(expected), _sorted(actual.cast(expected.schema))
    found = []
    for name, left, right in zip(expected.column_names, expected, actual, strict=True):
        if pa.types.is_floating(left.type):
            same = np.isclose(right.to_numpy(), left.to_numpy(), RELATIVE, ABSOLUTE, equal_nan=True)
            same &= left.is_null().to_numpy() == right.is_null().to_numpy()
        elif left.equals(right):
            continue
        else:
            same = np.array(
                [a == b for a, b in zip(left.to_pylist(), right.to_pylist(), strict=True)]
            )
        if len(rows := np.flatnonzero(~same)):
            example = f"{left[rows[0]].as_py()!r} became {right[rows[0]].as_py()!r}"
            found.append(f"{name} differs in {len(rows)} rows: {example}")
    return found


def _kinds(table):
    return [(field.name, _kind(field.type)) for field in table.schema]


def _kind(type):
    # DuckDB sums whole numbers into 128 bits, which Arrow calls a decimal.
    if pa.types.is_integer(type) or (pa.types.is_decimal(type) and type.scale == 0):
        return "whole number"
    return f"list of {_kind(type.value_type)}" if pa.types.is_list(type) else str(type)


def _sorted(table):
    """Exact columns come first, so that the last digits of a score cannot change the order."""
    exact = [f'"{f.name}"' for f in table.schema if not pa.types.is_floating(f.type)]
    scores = [f'"{f.name}"::float' for f in table.schema if pa.types.is_floating(f.type)]
    return duckdb.from_arrow(table).order(", ".join(exact + scores)).to_arrow_table()
