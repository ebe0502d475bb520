"""Splits delimited text into rows, and accounts for every line.

Arrow parses each block in which every line is one whole row. Any other block goes line by line,
which gives each fault its line number and keeps one stray quote from swallowing the rows after it.
"""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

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
    quoted: bool
    # Legacy FAERS, for one, ends each row with a separator that its header lacks.
    has_trailing_separator: bool

    @property
    def width(self) -> int:
        return len(self.header.cells)

    def parse_regular(self, block: bytes, first_line: int) -> Rows | None:
        """Parse a block of one row a line, or give None if it holds anything else."""
        wanted = [str(position) for position in self.header.positions.values()]
        surplus = [str(self.width)] if self.has_trailing_separator else []
        try:
            table = pyarrow.csv.read_csv(
                pa.py_buffer(block),
                pyarrow.csv.ReadOptions(
                    column_names=[*map(str, range(self.width)), *surplus],
                    block_size=len(block) + 1,
                    use_threads=False,
                ),
                pyarrow.csv.ParseOptions(delimiter=self.delimiter, quote_char=self.quoted and '"'),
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
                    expected = self.width + self.has_trailing_separator
                    rejected.append((number, f"has {len(fields)} fields, not {expected}"))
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
            fields, span = _split_line(lines[position], self.delimiter, self.quoted), 1
            if fields is None:
                remaining = (lines[i] for i in range(position, len(lines)))
                reader = csv.reader(remaining, delimiter=self.delimiter, strict=True)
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
        prose = {column.name for column in self.layout.columns if column.kind == "prose"}
        cells = (fields[i] for name, i in self.header.positions.items() if name not in prose)
        return self._fits(fields) and not any(
            "\n" in cell and cell.count(self.delimiter) >= self.width - 1 for cell in cells
        )

    def _with_stray_quote(self, line: str, number: int) -> list[str]:
        if any(column.kind == "prose" for column in self.layout.columns):
            # Past a broken quote, lines of a note cannot be told from rows.
            raise InputError(
                f"{self.label}: the quoted text that starts on line {number} is not closed "
                "properly. A quote inside quoted text must be doubled."
            )
        return line.rstrip("\r\n").split(self.delimiter)

    def _fits(self, fields: list[str]) -> bool:
        if len(fields) == self.width:
            return True
        return self.has_trailing_separator and _has_empty_surplus(fields, self.width)

    def _split_joined(self, fields: list[str]) -> list[list[str]]:
        if self.has_trailing_separator and not fields[-1]:
            fields = fields[:-1]
        parts = [fields[i : i + self.width] for i in range(0, len(fields), self.width)]
        is_certain = all(len(part) == self.width and part[0].isdigit() for part in parts)
        return parts if self.layout.split_joined_records and is_certain else []


def _split_line(line: str, delimiter: str, quoted: bool) -> list[str] | None:
    """Split one line into fields, or give None if it ends inside a quoted field."""
    line = line.rstrip("\r\n")
    if not quoted or '"' not in line:
        return line.split(delimiter)
    try:
        fields = next(csv.reader([line + "\n"], delimiter=delimiter))
    except csv.Error:
        return None
    return None if fields[-1].endswith("\n") else fields


def _has_empty_surplus(fields: list[str], width: int) -> bool:
    return len(fields) == width + 1 and not fields[-1].strip()


def _make_parser(label: str, layout: Layout, sample: list[str]) -> tuple[_Parser, int]:
    """Settle the file's dialect from its first lines. Also gives the lines up to the first row."""
    if layout.fixed_header:
        delimiter, header_lines, quoted = layout.delimiters[0], 0, layout.quoted
        cells = list(layout.fixed_header)
        if len(cells) > 1 and sample:
            cells += ["unused"] * (sample[0].count(delimiter) + 1 - len(cells))
        header = find_header(label, layout, [cells])[1]
    else:
        # The separator is the one under which some line names the needed columns.
        candidates = [
            (number, delimiter, _split_line(line, delimiter, layout.quoted) or [])
            for number, line in enumerate(sample[:HEADER_SEARCH_ROWS])
            for delimiter in sorted(layout.delimiters, key=line.count, reverse=True)
        ]
        best, header = find_header(label, layout, [cells for _, _, cells in candidates])
        header_lines, delimiter, quoted = (
            candidates[best][0] + 1,
            candidates[best][1],
            layout.quoted,
        )

    width = len(header.cells)
    rows = [_split_line(line, delimiter, quoted) or [] for line in sample[header_lines:]]
    n_trailing = sum(_has_empty_surplus(fields, width) for fields in rows)
    n_plain = sum(len(fields) == width for fields in rows)
    return _Parser(label, layout, header, delimiter, quoted, n_trailing > n_plain), header_lines
