"""The rows of the source `audit.files`: one for each input, with what became of it."""

from typing import Any

import pyarrow as pa

from pvmart.landing.file_settings import STATUS
from pvmart.landing.layout import Job
from pvmart.project import program_digest

AUDIT = "files"
_COUNTS = ("size_bytes", "rows_loaded", "rows_rejected", "rows_repaired", "values_unreadable")
AUDIT_SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("file", "input_table", "status", "checksum", "program")]
    + [(name, pa.int64()) for name in _COUNTS]
)


def describe_file(job: Job) -> dict[str, Any]:
    """What is known of a file before it is parsed. A change in any of it is a change of input."""
    return {
        "file": job.file.label,
        "input_table": job.layout and job.layout.name,
        "status": "loaded" if job.layout else job.status,
        "checksum": job.file.checksum if job.layout or job.status == STATUS else None,
        "size_bytes": job.file.size,
        "program": program_digest(),
    }
