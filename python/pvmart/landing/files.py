"""Finds input files, on disk or inside zips, and opens them as bytes."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, cast

from zlib_ng import zlib_ng

from pvmart.errors import InputError

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
TABLE_SUFFIXES = (*TEXT_SUFFIXES, ".parquet", ".xlsx")
MARKUP_SUFFIXES = (".xml", ".sgm", ".json", ".jsonl", ".ndjson")
MAX_UNZIPPED_BYTES = 100 * 2**30
_UNZIPPING_ERROR = cast(type[Exception], zlib_ng.error)
_DAMAGE = (zipfile.BadZipFile, zlib.error, _UNZIPPING_ERROR, EOFError, gzip.BadGzipFile)

# zlib-ng stands in for zlib, and unzips twice as fast. zipfile has no argument that chooses it.
vars(zipfile).update(zlib=zlib_ng, crc32=zlib_ng.crc32)


@dataclass(frozen=True)
class InputFile:
    """A file in the data folder, or a member of a zip there. Members are never extracted."""

    label: str
    path: Path
    member: zipfile.ZipInfo | None = None

    @property
    def name(self) -> PurePosixPath:
        """The file's own name in lower case, less any `.gz`."""
        return PurePosixPath(PurePosixPath(self.label.lower()).name.removesuffix(".gz"))

    @property
    def size(self) -> int:
        return self.member.file_size if self.member else self.path.stat().st_size

    @property
    def modified(self) -> tuple[int, ...]:
        if self.member:
            return self.member.date_time
        return datetime.fromtimestamp(self.path.stat().st_mtime).timetuple()[:6]

    @cached_property
    def checksum(self) -> str:
        """CRC-32 of the content, which a zip's directory gives for free."""
        crc = self.member.CRC if self.member else 0
        if not self.member:
            with self._open_raw() as stream:
                while block := stream.read(2**22):
                    crc = zlib_ng.crc32(block, crc)
        return f"{crc:08x}"

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with self._open_raw() as stream:
            is_gzipped = self.label.lower().endswith(".gz")
            yield cast(IO[bytes], gzip.open(stream)) if is_gzipped else stream  # noqa: SIM115

    @contextmanager
    def _open_raw(self) -> Iterator[IO[bytes]]:
        if self.member and self.member.flag_bits & 1:
            raise InputError(f"{self.label} needs a password. Unzip it first.")
        with _explaining_damage(self.label), ExitStack() as stack:
            if self.member:
                archive = stack.enter_context(zipfile.ZipFile(self.path))
                yield stack.enter_context(archive.open(self.member))
            else:
                yield stack.enter_context(self.path.open("rb"))


def find_files(data_folder: Path, entry: str) -> list[InputFile]:
    """List every file under one entry of the data folder, whatever the entry's letter case."""
    found = []
    for folder in data_folder.iterdir():
        if folder.name.lower() == entry and folder.is_dir():
            for path in _walk(folder):
                label = path.relative_to(data_folder).as_posix()
                is_zip = path.suffix.lower() == ".zip"
                found += _members(label, path) if is_zip else [InputFile(label, path)]
    return sorted(found, key=lambda file: file.label)


def _walk(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if not _is_litter(path.name):
            yield from _walk(path) if path.is_dir() else [path]


def _members(label: str, path: Path) -> list[InputFile]:
    with _explaining_damage(label), zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
    files = []
    for member in members:
        name = member.filename.replace("\\", "/")
        if any(map(_is_litter, name.split("/"))):
            continue
        if name.lower().endswith(".zip"):
            raise InputError(f"{label} holds another zip, {name}. Unzip the outer one first.")
        if member.file_size > MAX_UNZIPPED_BYTES:
            raise too_large(f"{label}/{name}")
        files.append(InputFile(f"{label}/{name}", path, member))
    return files


def too_large(label: str) -> InputError:
    limit = MAX_UNZIPPED_BYTES // 2**30
    return InputError(f"{label} is over the limit of {limit} GiB unzipped. Split it into parts.")


def _is_litter(name: str) -> bool:
    """Whether an operating system or a spreadsheet, not a person, put this here."""
    is_hidden = name.startswith((".", "~$")) and name not in (".", "..")
    return is_hidden or name.lower() in ("__macosx", "thumbs.db", "desktop.ini")


@contextmanager
def _explaining_damage(label: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise InputError(
            f"{label} is damaged or cut short ({error}). Download or copy it again."
        ) from None
    except NotImplementedError:
        raise InputError(
            f"{label} is compressed in a way that pvmart cannot read. Unzip it first."
        ) from None
    except (PermissionError, FileNotFoundError) as error:
        raise InputError(f"{label} cannot be opened: {error.strerror}.") from None
