"""Reads a text file as blocks of whole lines in UTF-8."""

import codecs
import re
from collections.abc import Iterator

from charset_normalizer import from_bytes

from pvmart.errors import InputError
from pvmart.landing.files import MAX_UNZIPPED_BYTES, InputFile, too_large

BLOCK_BYTES = 8 * 2**20
MAX_LINE_BYTES = 16 * 2**20
# Latin-1 takes the five bytes that cp1252 leaves undefined.
ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]


def read_blocks(file: InputFile) -> Iterator[bytes]:
    size, ends_lines_with_cr = 0, None
    with file.open() as stream:
        while block := stream.read(BLOCK_BYTES):
            if size == 0 and block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                # UTF-16 cannot be cut at a newline byte.
                block += stream.read()
            block += stream.readline(MAX_LINE_BYTES)
            size += len(block)
            if size > MAX_UNZIPPED_BYTES:
                raise too_large(file.label)
            if len(block) - block.rfind(b"\n") > MAX_LINE_BYTES:
                limit = MAX_LINE_BYTES // 2**20
                raise InputError(f"{file.label} has a line over the limit of {limit} MiB.")
            block = block if block.isascii() else decode(block).encode()
            if ends_lines_with_cr is None:
                ends_lines_with_cr = bool(re.match(rb"[^\r\n]*\r+[^\r\n]", block))
            yield block.replace(b"\r", b"\n") if ends_lines_with_cr else block


def decode(data: bytes) -> str:
    # The threshold is lifted because rows full of separators look like noise to the library.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    # Its own ranking takes some valid UTF-8, such as a Chinese name among English, for cp1252.
    return str(min(matches, key=lambda match: ENCODINGS.index(match.encoding)))
