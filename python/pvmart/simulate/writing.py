"""Writes simulated columns as delimited text. The same seed gives the same bytes."""

import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv


def spell(names: Sequence[str], index: np.ndarray) -> pa.Array:
    return pa.array(names, pa.string()).take(index)


def format_dates(dates: np.ndarray, pattern: str) -> pa.Array:
    encoded = pa.array(dates).dictionary_encode()
    return pc.strftime(encoded.dictionary, pattern).take(encoded.indices)


def delimited(table: pa.Table, delimiter: str = ",", quoted: bool = True) -> bytes:
    sink = pa.BufferOutputStream()
    options = pyarrow.csv.WriteOptions(
        delimiter=delimiter, quoting_style="needed" if quoted else "none", quoting_header="none"
    )
    pyarrow.csv.write_csv(table, sink, options)
    return sink.getvalue().to_pybytes()


def write_table(path: Path, table: pa.Table) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(delimited(table))


def write_zip(path: Path, members: Mapping[str, bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=3)
