"""Reads a text file as blocks of whole lines in UTF-8."""

import codecs
import re
from collections.abc import Iterator

import chardet

from pvmart.errors import InputError
from pvmart.landing.files import MAX_UNZIPPED_BYTES, InputFile, too_large

BLOCK_BYTES = 8 * 2**20
MAX_LINE_BYTES = 16 * 2**20
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
# For the agencies' extracts, which are UTF-8 in some rows and cp1252 in others.
MIXED = "mixed"
# Nearly any bytes decode as cp1252. These are UTF-8, Japanese kana, or a word in another script.
_NOT_WESTERN = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]|\x83.\x83|[\x80-\xff]{4}")
_NOT_ASCII = re.compile(rb"[^\x01-\x7f]")


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(MIXED, _as_cp1252)


def read_blocks(file: InputFile, encoding: str | None = None) -> Iterator[bytes]:
    rest, ends_lines_with_cr = b"", None
    for block in _as_utf8(file, encoding):
        if ends_lines_with_cr is None:
            block = block.removeprefix(codecs.BOM_UTF8)
            ends_lines_with_cr = bool(re.match(rb"[^\r\n]*\r+[^\r\n]", block))
        block = rest + (block.replace(b"\r", b"\n") if ends_lines_with_cr else block)
        end = block.rfind(b"\n") + 1
        block, rest = block[:end], block[end:]
        if len(rest) > MAX_LINE_BYTES:
            limit = MAX_LINE_BYTES // 2**20
            raise InputError(f"{file.label} has a line over the limit of {limit} MiB.")
        if block:
            yield block
    if rest:
        yield rest


def _as_utf8(file: InputFile, encoding: str | None) -> Iterator[bytes]:
    size, decoder = 0, None
    with file.open() as stream:
        try:
            while block := stream.read(BLOCK_BYTES) + stream.readline(MAX_LINE_BYTES):
                size += len(block)
                if size > MAX_UNZIPPED_BYTES:
                    raise too_large(file.label)
                if not decoder and (not block.isascii() or b"\0" in block or encoding):
                    name = encoding or _encoding_of(block)
                    name, errors = ("utf-8", MIXED) if name == MIXED else (name, "strict")
                    decoder = codecs.getincrementaldecoder(name)(errors)
                is_plain = encoding == MIXED and block.isascii()
                yield decoder.decode(block).encode() if decoder and not is_plain else block
            if decoder:
                yield decoder.decode(b"", final=True).encode()
        except UnicodeError:
            raise InputError(
                f"{file.label} is not text in one encoding that pvmart can tell. Save it as "
                "UTF-8, or set its `encoding` in definitions/files.yml."
            ) from None


def _encoding_of(block: bytes) -> str:
    # The library reads only the start of what it is given, and ASCII tells it nothing.
    first = _NOT_ASCII.search(block)
    start = block.rfind(b"\n", 0, first.start()) + 1 if first else 0
    name = chardet.detect(block[start:], include_encodings=ENCODINGS)["encoding"]
    if not name or (codecs.lookup(name).name == "cp1252" and _NOT_WESTERN.search(block)):
        raise UnicodeError
    return name
