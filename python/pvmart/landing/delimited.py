"""Splits delimited text into rows, and accounts for every line.

Arrow parses each block in which every line is one whole row. The csv module reads any other
block, which gives each fault its line number.
"""

import csv
import io
import re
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
from pvmart.landing.header import HEADER_SEARCH_ROWS, Header, as_rows, find_header
from pvmart.landing.layout import Layout, Rows
from pvmart.landing.text import MAX_LINE_BYTES, read_blocks

csv.field_size_limit(MAX_LINE_BYTES)
_SAMPLE_LINES = 1000


def read_delimited(file: InputFile, layout: Layout) -> Iterator[Rows]:
    blocks = read_blocks(file, layout.encoding)
    start = io.BytesIO(next(blocks, b""))
    sample = list(islice(start, _SAMPLE_LINES))
    parser, header_lines = _make_parser(file.label, layout, [line.decode() for line in sample])
    start.seek(sum(map(len, sample[:header_lines])))

    first_line, unfinished = header_lines + 1, b""
    for block in chain([start.read()], blocks, [None]):
        is_last, block = block is None, unfinished + (block or b"")
        if not block:
            continue
        rows = parser.parse_regular(block, first_line)
        if rows is None:
            rows, n_lines, unfinished = parser.parse_by_line(block, first_line, is_last)
        else:
            n_lines, unfinished = len(rows.lines), b""
        first_line += n_lines
        rows.delimiter = parser.delimiter
        yield rows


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
        # Arrow would take a quote after a space for part of the value, and close one at the end.
        last_line = block[block.rfind(b"\n", 0, -1) + 1 :].decode()
        if self.layout.quoted and (
            f'{self.delimiter} "'.encode() in block or self._alone(last_line) is None
        ):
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
        while n_used < len(lines):
            number = first_line + n_used
            fields, span = self._alone(lines[n_used]), 1
            if fields is None:
                fields, span = self._over_lines(lines, n_used, number, is_last)
            if not span:
                break
            n_used += span
            if not "".join(fields).strip():
                continue
            if not self._fits(fields):
                parts = self._split_joined(fields)
                records += parts
                numbers += [number] * len(parts)
                n_repaired += len(parts)
                if not parts:
                    rejected.append((number, f"has {len(fields)} fields, not {self.row_width}"))
            elif self.header.repeats(fields):
                rejected.append((number, "repeats the header"))
            else:
                records.append(fields)
                numbers.append(number)
        rows = as_rows(self.header, records, numbers)
        rows.rejected, rows.n_repaired = rejected, n_repaired
        return rows, n_used, "".join(lines[n_used:]).encode()

    def _alone(self, line: str) -> list[str] | None:
        """One line's fields, or None if it ends inside quotes."""
        if not self.layout.quoted or '"' not in line:
            return self._unquoted(line)
        fields, _ = next(_records([line.rstrip("\r\n") + "\n"], self.delimiter, self.layout))
        return None if not fields or fields[-1].endswith("\n") else fields

    def _unquoted(self, line: str) -> list[str]:
        return line.rstrip("\r\n").split(self.delimiter)

    def _over_lines(
        self, lines: list[str], start: int, number: int, is_last: bool
    ) -> tuple[list[str], int]:
        """Read a record whose quotes pass the end of a line. A span of 0 asks for more lines."""
        remaining = (lines[i] for i in range(start, len(lines)))
        fields, span = next(_records(remaining, self.delimiter, self.layout, strict=True))
        if not fields and start + span == len(lines) and not is_last:
            return [], 0
        is_stray = self._are_rows(lines[start : start + min(span, _SAMPLE_LINES)])
        if fields and not is_stray:
            return fields, span
        # OMOP's vocabularies, for one, have tabs and no quoting, and no name has a line break.
        is_plain = self.delimiter == "\t" and not (self.layout.prose_columns or self.layout.prepare)
        if is_stray and (is_plain or not self._fits(fields)):
            return self._unquoted(lines[start]), 1
        cause = (
            f"could be one cell that ends on line {number + span - 1}, or a stray quote with rows "
            "after it. Set `quotes: standard` or `quotes: none` in definitions/files.yml."
            if fields
            else "is not closed properly. A quote inside quoted text must be doubled."
        )
        raise InputError(f"{self.label}: the quoted text that starts on line {number} {cause}")

    def _are_rows(self, lines: list[str]) -> bool:
        """Whether lines read as rows too, with ids of one pattern, if quotes are plain text."""
        first, *others = (self._unquoted(line) for line in lines if line.strip())
        if self.layout.trusts_quotes or not self._fits(first):
            return False
        key = self.header.positions.get(self.layout.columns[0].name, 0)
        pattern = _pattern(first[key])
        is_id = self.layout.columns[0].name.endswith("_id")
        alike = [r for r in others if self._fits(r) and (not is_id or _pattern(r[key]) == pattern)]
        return len(alike) > len(others) / 2 or not others

    def _fits(self, fields: list[str]) -> bool:
        is_usual = len(fields) in (self.row_width, self.header.width, len(self.header.cells))
        return is_usual and _fills(self.header, fields)

    def _split_joined(self, fields: list[str]) -> list[list[str]]:
        width = self.header.width
        if self.row_width > width and not fields[-1]:
            fields = fields[:-1]
        parts = [fields[i : i + width] for i in range(0, len(fields), width)]
        is_certain = all(len(part) == width and part[0].isdigit() for part in parts)
        return parts if self.layout.split_joined_records and is_certain else []


def _pattern(text: str) -> str:
    """`AB-12` and `C-7` have one pattern."""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", text.strip(' "')))


def _records(
    lines: Iterable[str], delimiter: str, layout: Layout, strict: bool = False
) -> Iterator[tuple[list[str], int]]:
    """Yield each record and the lines read so far. A malformed one has no fields, and is last."""
    reader: Any = csv.reader(
        lines,
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if layout.quoted else csv.QUOTE_NONE,
        skipinitialspace=not layout.prose_columns,
        strict=strict,
    )
    try:
        for fields in reader:
            yield fields, reader.line_num
    except csv.Error:
        yield [], reader.line_num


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
            (start + span, delimiter, cells)
            for start, line in enumerate(sample[:HEADER_SEARCH_ROWS])
            for delimiter in sorted(layout.delimiters, key=line.count, reverse=True)
            for cells, span in islice(_records(sample[start:], delimiter, layout), 1)
        ]
        best, header = find_header(label, layout, [cells for _, _, cells in candidates])
        header_lines, delimiter, _ = candidates[best]

    rows = [row for row, _ in _records(sample[header_lines:], delimiter, layout) if any(row)]
    if layout.quoted and _have_row_names(header, rows, sample[header_lines:]):
        header = find_header(label, layout, [["", *header.cells]])[1]
    widths = Counter(len(row) for row in rows if _fills(header, row))
    row_width = max(widths, key=lambda width: (widths[width], -width), default=len(header.cells))
    return _Parser(label, layout, header, delimiter, row_width), header_lines


def _have_row_names(header: Header, rows: list[list[str]], lines: list[str]) -> bool:
    """R's `write.table` starts each row with its number, and gives that column no header."""
    return (
        any(not _fills(header, row) for row in rows)
        and all(len(row) == len(header.cells) + 1 and row[0].isdigit() for row in rows)
        and len({row[0] for row in rows}) == len(rows)
        and (lines[0].startswith('"') or all(re.search(r"\d", row[1]) for row in rows))
    )
