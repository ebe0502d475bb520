"""Splits delimited text into rows, and accounts for every line.

Arrow parses each block in which every line is one whole row. Any other block goes line by line,
which gives each fault its line number and keeps one stray quote from swallowing the rows after it.
"""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from pvmart.errors import InputError
from pvmart.landing.files import InputFile
from pvmart.landing.layout import (
    HEADER_SEARCH_ROWS,
    Header,
    Layout,
    Rows,
    as_rows,
    find_header,
)
from pvmart.landing.text import MAX_LINE_BYTES, read_blocks

csv.field_size_limit(MAX_LINE_BYTES)
_SAMPLE_LINES = 1000


def read_delimited(file: InputFile, layout: Layout) -> Iterator[Rows]:
    blocks = read_blocks(file)
    start = io.BytesIO(next(blocks, b""))
    sample = list(islice(start, _SAMPLE_LINES))
    parser, header_lines = _make_parser(file.label, layout, [line.decode() for line in sample])
    start.seek(sum(map(len, sample[:header_lines])))

    first_line, unfinished = header_lines + 1, b""
    for block in chain([start.read()], blocks):
        block = unfinished + block
        rows = parser.parse_regular(block, first_line)
        if rows is None:
            rows, n_lines, unfinished = parser.parse_by_line(block, first_line, is_last=False)
        else:
            n_lines, unfinished = len(rows.lines), b""
        first_line += n_lines
        yield rows
    if unfinished:
        yield parser.parse_by_line(unfinished, first_line, is_last=True)[0]


@dataclass(frozen=True)
class _Parser:
    label: str
    layout: Layout
    header: Header
    delimiter: str
    # Legacy FAERS, for one, ends each row with a separator that its header lacks.
    row_width: int

    def parse_regular(self, block: bytes, first_line: int) -> Rows | None:
        """Parse a block of one row a line, or give None if it holds anything else."""
        wanted = [str(position) for position in self.header.positions.values()]
        surplus = list(map(str, range(len(self.header.cells), self.row_width)))
        # Arrow would take a quote after a space for part of the value.
        if self.layout.quoted and f'{self.delimiter} "'.encode() in block:
            return None
        try:
            table = pyarrow.csv.read_csv(
                pa.py_buffer(block),
                pyarrow.csv.ReadOptions(
                    column_names=list(map(str, range(self.row_width))),
                    block_size=len(block) + 1,
                    use_threads=False,
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=self.delimiter, quote_char=self.layout.quoted and '"'
                ),
                pyarrow.csv.ConvertOptions(
                    check_utf8=False,
                    include_columns=wanted + surplus,
                    column_types=dict.fromkeys(wanted + surplus, pa.string()),
                ),
            )
        except pa.ArrowInvalid:
            return None
        newlines = np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n"))
        blank_or_header = pa.array(["", " ", self.header.cells[int(wanted[0])]])
        if (
            table.num_rows != newlines + (not block.endswith(b"\n"))
            or pc.any(pc.is_in(table[wanted[0]], blank_or_header)).as_py()
            or any(pc.any(pc.not_equal(table[name], "")).as_py() for name in surplus)
        ):
            return None
        table = table.select(wanted).rename_columns(list(self.header.positions))
        return Rows(table, np.arange(first_line, first_line + table.num_rows))

    def parse_by_line(
        self, block: bytes, first_line: int, is_last: bool
    ) -> tuple[Rows, int, bytes]:
        """Give the rows, the number of lines used, and any record that the block cut short."""
        lines = io.StringIO(block.decode(), newline="\n").readlines()
        records, numbers, rejected = [], [], []
        n_used = n_repaired = 0
        first_position = next(iter(self.header.positions.values()))
        first_name = self.header.cells[first_position]
        for fields, n_lines in self._records(lines, first_line, is_last):
            number, n_used = first_line + n_used, n_used + n_lines
            if not "".join(fields).strip():
                continue
            if not self._fits(fields):
                parts = self._split_joined(fields)
                records += parts
                numbers += [number] * len(parts)
                n_repaired += len(parts)
                if not parts:
                    rejected.append((number, f"has {len(fields)} fields, not {self.row_width}"))
            elif fields[first_position] == first_name and self.header.repeats(fields):
                rejected.append((number, "repeats the header"))
            else:
                records.append(fields)
                numbers.append(number)
        rows = as_rows(self.header, records, numbers)
        rows.rejected, rows.n_repaired = rejected, n_repaired
        return rows, n_used, "".join(lines[n_used:]).encode()

    def _records(
        self, lines: list[str], first_line: int, is_last: bool
    ) -> Iterator[tuple[list[str], int]]:
        """Yield each record's fields, and how many lines it spans."""
        position = 0
        while position < len(lines):
            fields, span = _split_line(lines[position], self.delimiter, self.layout), 1
            if fields is None:
                remaining = (lines[i] for i in range(position, len(lines)))
                reader = _csv_reader(remaining, self.delimiter, self.layout, strict=True)
                try:
                    fields, span = next(reader), reader.line_num
                except csv.Error:
                    if position + reader.line_num == len(lines) and not is_last:
                        return
                if fields is None or not self._is_one_record(fields):
                    fields, span = self._with_stray_quote(lines[position], first_line + position), 1
            yield fields, span
            position += span

    def _is_one_record(self, fields: list[str]) -> bool:
        """Tell a cell with line breaks from two stray quotes with whole rows between them."""
        prose = self.layout.prose_columns
        cells = (fields[i] for name, i in self.header.positions.items() if name not in prose)
        return self._fits(fields) and not any(
            "\n" in cell and cell.count(self.delimiter) >= self.header.width - 1 for cell in cells
        )

    def _with_stray_quote(self, line: str, number: int) -> list[str]:
        if self.layout.prose_columns:
            # Past a broken quote, lines of a note cannot be told from rows.
            raise InputError(
                f"{self.label}: the quoted text that starts on line {number} is not closed "
                "properly. A quote inside quoted text must be doubled."
            )
        return line.rstrip("\r\n").split(self.delimiter)

    def _fits(self, fields: list[str]) -> bool:
        is_usual = len(fields) in (self.row_width, self.header.width)
        return is_usual and _fills(self.header, fields)

    def _split_joined(self, fields: list[str]) -> list[list[str]]:
        width = self.header.width
        if self.row_width > width and not fields[-1]:
            fields = fields[:-1]
        parts = [fields[i : i + width] for i in range(0, len(fields), width)]
        is_certain = all(len(part) == width and part[0].isdigit() for part in parts)
        return parts if self.layout.split_joined_records and is_certain else []


def _csv_reader(lines: Iterable[str], delimiter: str, layout: Layout, strict: bool) -> Any:
    trims = not layout.prose_columns
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=trims, strict=strict)


def _split_line(line: str, delimiter: str, layout: Layout) -> list[str] | None:
    """Split one line into fields, or give None if it ends inside a quoted field."""
    line = line.rstrip("\r\n")
    if not layout.quoted or '"' not in line:
        return line.split(delimiter)
    try:
        fields = next(_csv_reader([line + "\n"], delimiter, layout, strict=False))
    except csv.Error:
        return None
    return None if fields[-1].endswith("\n") else fields


def _fills(header: Header, fields: list[str]) -> bool:
    """Whether there is a field for each named column, and nothing past the header's end."""
    return len(fields) >= header.width and not "".join(fields[len(header.cells) :]).strip()


def _make_parser(label: str, layout: Layout, sample: list[str]) -> tuple[_Parser, int]:
    """Settle the file's dialect from its first lines. Also gives the lines up to the first row."""
    if layout.fixed_header:
        delimiter, header_lines = layout.delimiters[0], 0
        cells = list(layout.fixed_header)
        if len(cells) > 1 and sample:
            cells += ["unused"] * (sample[0].count(delimiter) + 1 - len(cells))
        header = find_header(label, layout, [cells])[1]
    else:
        # The separator is the one under which some line names the needed columns.
        candidates = [
            (number, delimiter, _split_line(line, delimiter, layout) or [])
            for number, line in enumerate(sample[:HEADER_SEARCH_ROWS], start=1)
            for delimiter in sorted(layout.delimiters, key=line.count, reverse=True)
        ]
        best, header = find_header(label, layout, [cells for _, _, cells in candidates])
        header_lines, delimiter, _ = candidates[best]

    rows = (_split_line(line, delimiter, layout) or [] for line in sample[header_lines:])
    widths = Counter(len(row) for row in rows if any(row) and _fills(header, row))
    row_width = max(widths, key=lambda width: (widths[width], -width), default=len(header.cells))
    return _Parser(label, layout, header, delimiter, row_width), header_lines
