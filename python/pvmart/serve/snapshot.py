"""The workbench reads a copy of the warehouse, so that it never stands in a build's way."""

import os
import shutil
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from pvmart.errors import InputError
from pvmart.pages.source import Source
from pvmart.warehouse import files_of, open_current, open_finished


class Snapshots:
    def __init__(self, warehouse: Path) -> None:
        self._warehouse, self._lock = warehouse.absolute(), threading.Lock()
        self._version = self._read_version()
        self._source = self._copy()

    def latest(self) -> Source:
        """The last finished build. A request that began on an earlier one ends on it."""
        with self._lock:
            version = self._read_version()
            if version != self._version:
                # A build is under way or has failed, or the disk is full: the old results stand.
                with suppress(InputError, OSError):
                    self._source, self._version = self._copy(), version
            return self._source

    def _read_version(self) -> list[tuple[int, ...]]:
        statuses = []
        for path in files_of(self._warehouse):
            with suppress(FileNotFoundError):
                statuses.append(path.stat())
        return [(status.st_ino, status.st_size, status.st_mtime_ns) for status in statuses]

    def _copy(self) -> Source:
        # While it is open for reading, nothing can write to it.
        with open_finished(self._warehouse):
            work_folder = Path(f"{self._warehouse}.work")
            work_folder.mkdir(mode=0o700, exist_ok=True)
            folder = tempfile.TemporaryDirectory(
                prefix="serve-", dir=work_folder, ignore_cleanup_errors=True
            )
            copy = Path(folder.name, self._warehouse.name)
            for original, target in reversed(
                [*zip(files_of(self._warehouse), files_of(copy), strict=True)]
            ):
                with suppress(FileNotFoundError):
                    shutil.copyfile(original, target)
        source = _Copy(open_current(copy))
        source.folder = folder
        if os.name == "posix":
            # The open file lives on, and a kill leaves no copy behind.
            copy.unlink()
        return source


class _Copy(Source):
    # Removed when the last request that reads this copy has ended.
    folder: tempfile.TemporaryDirectory
