"""The copy of the warehouse that a build works on. One rename makes it the warehouse."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from glob import escape
from pathlib import Path

import duckdb

from pvmart.build.own_tables import carry_over
from pvmart.errors import InputError
from pvmart.project import keep_private
from pvmart.warehouse import Locked, connect

# Analysts' SQL tools lag behind DuckDB. profiles.yml says the same.
_CONFIG = {"storage_compatibility_version": "v1.2.0", "autoinstall_known_extensions": False}
_COPY_ATTEMPTS = 5


class Draft:
    def __init__(self, warehouse: Path, work_folder: Path) -> None:
        self.warehouse, self._folder = warehouse.resolve(), work_folder / "draft"
        # It has the warehouse's name, which a user's views may spell out.
        self.path = self._folder / warehouse.name
        self._replaced = work_folder.absolute() / "replaced"
        self._copied: list | None = None

    def __enter__(self) -> "Draft":
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir()
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    @contextmanager
    def reading_warehouse(self) -> Iterator[duckdb.DuckDBPyConnection | None]:
        """The results as they stand, even if a program has them open for writing."""
        if not self.warehouse.exists():
            yield None
            return
        try:
            connection = connect(self.warehouse, read_only=True)
        except Locked:
            self.start()
            connection = self.connect()
        with connection:
            yield connection

    def start(self) -> None:
        if self._copied is None:
            self._copied = self._copy_warehouse(self.path)

    def connect(self) -> duckdb.DuckDBPyConnection:
        return connect(self.path, config=_CONFIG)

    def publish(self) -> None:
        while self._versions() != self._copied:
            latest = self._folder / "latest" / self.warehouse.name
            shutil.rmtree(latest.parent, ignore_errors=True)
            latest.parent.mkdir()
            self._copied = self._copy_warehouse(latest)
            if latest.exists():
                carry_over(latest, self.path, _CONFIG)
        with self.connect() as connection:
            connection.execute("checkpoint")
        with self.path.open("rb+") as file:
            os.fsync(file.fileno())
        if self._versions() != self._copied:
            return self.publish()
        if self.warehouse.exists():
            shutil.copymode(self.warehouse, self.path)
            keep_private(self.path)
            self._keep_if_in_use()
        # Its content is in the draft, and it would be replayed on the wrong file.
        for log in self._files()[1:]:
            log.unlink()
        self.path.replace(self.warehouse)

    def notices(self) -> Iterator[str]:
        """Of each replaced warehouse that a program has written to, or still may."""
        for path in sorted(self._replaced.glob(f"*/{escape(self.warehouse.name)}")):
            if _has_writer(path):
                yield (
                    f"A program has the earlier {self.warehouse.name} open for writing. Close it "
                    f"before you open the new one or save more. What it saves goes to {path}."
                )
            elif _stamp(path) == path.parent.name:
                shutil.rmtree(path.parent)
            else:
                yield (
                    f"{path} was written to after a build had replaced it. Copy any tables of "
                    "yours from it, and delete it."
                )

    def _keep_if_in_use(self) -> None:
        if _has_writer(self.warehouse):
            folder = self._replaced / _stamp(self.warehouse)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            for path in self._files():
                (folder / path.name).hardlink_to(path)

    def _files(self) -> list[Path]:
        """The warehouse, if there is one, and then its log, if it has one."""
        if not self.warehouse.exists():
            return []
        # A program that still has a replaced warehouse open keeps its own log under that name.
        log = _log_of(self.warehouse)
        is_foreign = any(map(_has_writer, self._replaced.glob(f"*/{escape(self.warehouse.name)}")))
        is_ours = log.exists() and (not is_foreign or _has_writer(self.warehouse))
        return [self.warehouse, log] if is_ours else [self.warehouse]

    def _versions(self) -> list:
        statuses = (path.stat() for path in self._files())
        return [(status.st_ino, status.st_size, status.st_mtime_ns) for status in statuses]

    def _copy_warehouse(self, target: Path) -> list:
        """Copy the file and its log, as they were at one moment. Gives their versions then."""
        for _ in range(_COPY_ATTEMPTS):
            before = self._versions()
            _log_of(target).unlink(missing_ok=True)
            for source, copy in zip(self._files(), (target, _log_of(target)), strict=False):
                shutil.copyfile(source, copy)
            if self._versions() == before:
                return before
            time.sleep(1)
        raise InputError(f"Another program keeps writing to {self.warehouse}. Let it finish first.")


def _log_of(database: Path) -> Path:
    return Path(f"{database}.wal")


def _stamp(database: Path) -> str:
    """Changes with any write to the file or its log."""
    paths = (path for path in (database, _log_of(database)) if path.exists())
    return "-".join(f"{path.stat().st_mtime_ns}.{path.stat().st_size}" for path in paths)


def _has_writer(database: Path) -> bool:
    try:
        connect(database, read_only=True).close()
    except Locked:
        return True
    return False
