"""The file in which notes are read. It holds patient text, so it is no part of the report."""

import os
from pathlib import Path

import duckdb

from pvmart.errors import InputError
from pvmart.pages.note_queue import whole_queue_page
from pvmart.pages.rendering import Site
from pvmart.pages.source import Source
from pvmart.pages.view import View

_MARK = b"<title>Notes to review"


def write_review(connection: duckdb.DuckDBPyConnection, path: Path, limit: int) -> None:
    if path.exists():
        with path.open("rb") as existing:
            if _MARK not in existing.read(1000):
                raise InputError(f"{path} is not a review page. Give --review another name.")
        path.unlink()
    source = Source(connection)
    page = Site(source).render(View("queue"), whole_queue_page(source, limit))
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as stream:
        stream.write(page.encode())
