"""Keeps the landed Parquet files in step with the data folder.

Sources read `landed/<table>/*.parquet`. A file is parsed into `incoming/`, and nothing in
`landed/` changes until every input has been accepted.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from tqdm import tqdm

from pvmart.landing.audit import AUDIT, AUDIT_SCHEMA
from pvmart.landing.layout import Job, Layout
from pvmart.landing.parse import Tally, output_schemas, parse_file
from pvmart.project import source_digest


class Store:
    def __init__(self, folder: Path, date_order: str) -> None:
        self.landed, self.incoming = folder / "landed", folder / "incoming"
        self.date_order = date_order

    def land(
        self, jobs: Sequence[Job], layouts: Iterable[Layout], tables: Sequence[str] = ()
    ) -> list[Tally]:
        """Make `landed/` hold only these jobs and supplied `tables`, parsing no file twice."""
        for folder in (self.landed, self.incoming):
            folder.mkdir(parents=True, exist_ok=True)
        self._parse_all([job for job in jobs if self._find(job) is None])

        current = self._write_empty_tables(layouts)
        for job in jobs:
            if self._find(job) == self.incoming:
                sources, targets = self._paths(job, self.incoming), self._paths(job, self.landed)
                for name, source in sources.items():
                    targets[name].parent.mkdir(exist_ok=True)
                    source.replace(targets[name])
            current.update(self._paths(job, self.landed).values())
        for name in tables:
            current.update(self.landed.glob(f"*/{self.table_prefix(name)}*"))
        for path in [*self.landed.glob("*/*"), *self.incoming.glob("*/*")]:
            if path not in current:
                path.unlink()
        tallies = (self._paths(job, self.landed)["tally"].read_text() for job in jobs)
        return [Tally(**json.loads(tally)) for tally in tallies]

    def write_audit(self, key: str, rows: pa.Table) -> None:
        pq.write_table(rows, self.landed / AUDIT / f"{key}.parquet")

    @staticmethod
    def table_prefix(name: str) -> str:
        """What starts the name of each file that is landed from a supplied table."""
        return f"table-{name}-"

    def incoming_paths(self, layout: Layout, key: str) -> dict[str, Path]:
        paths = {name: self.incoming / name / f"{key}.parquet" for name in output_schemas(layout)}
        for path in paths.values():
            path.parent.mkdir(exist_ok=True)
        return paths

    def replace_parts(self, layout: Layout, keys: Sequence[str]) -> None:
        """Make these incoming parts all that there is of a supplied table."""
        for path in self.landed.glob(f"*/{self.table_prefix(layout.name)}*"):
            path.unlink()
        for key in keys:
            for name, path in self.incoming_paths(layout, key).items():
                path.replace(self.landed / name / path.name)

    def _parse_all(self, jobs: list[Job]) -> None:
        # Largest first, so that no core is left alone with a big file at the end.
        jobs = sorted(jobs, key=lambda job: -job.file.size)
        total = sum(job.file.size for job in jobs)
        n_cores = min(os.cpu_count() or 1, 16)
        with (
            ThreadPoolExecutor(n_cores) as pool,
            tqdm(
                desc="Reading input files",
                total=total,
                unit="B",
                unit_scale=True,
                delay=10,
                mininterval=5,
            ) as bar,
        ):
            # A file that is more than one core's share of the work would finish last on one.
            futures = {
                pool.submit(self._parse, job, job.file.size * n_cores > total): job for job in jobs
            }
            try:
                for future in as_completed(futures):
                    future.result()
                    bar.update(futures[future].file.size)
            finally:
                pool.shutdown(cancel_futures=True)

    def _parse(self, job: Job, has_spare_core: bool) -> None:
        assert job.layout
        paths = self._paths(job, self.incoming)
        paths["tally"].unlink(missing_ok=True)
        for path in paths.values():
            path.parent.mkdir(exist_ok=True)
        tally = parse_file(
            job.file, job.layout, job.constants, self.date_order, paths, has_spare_core
        )
        # The tally appears last and whole: it marks the job as done.
        unfinished = paths["tally"].with_suffix(".part")
        unfinished.write_text(json.dumps(asdict(tally)))
        unfinished.replace(paths["tally"])

    def _find(self, job: Job) -> Path | None:
        for folder in (self.landed, self.incoming):
            if all(path.exists() for path in self._paths(job, folder).values()):
                return folder
        return None

    def _paths(self, job: Job, folder: Path) -> dict[str, Path]:
        assert job.layout
        identity = (
            source_digest(Path(__file__).parent),
            (job.file.label, job.file.size, job.file.checksum),
            (job.layout, job.constants, job.layout.date_order or self.date_order),
        )
        key = hashlib.sha256(repr(identity).encode()).hexdigest()[:24]
        paths = {name: folder / name / f"{key}.parquet" for name in output_schemas(job.layout)}
        return paths | {"tally": folder / "tallies" / f"{key}.json"}

    def _write_empty_tables(self, layouts: Iterable[Layout]) -> set[Path]:
        """Give every table a file, so that an absent input reads as an empty table."""
        schemas = {name: s for layout in layouts for name, s in output_schemas(layout).items()}
        schemas[AUDIT] = AUDIT_SCHEMA
        paths = {name: self.landed / name / "empty.parquet" for name in schemas}
        for name, path in paths.items():
            path.parent.mkdir(exist_ok=True)
            pq.write_table(schemas[name].empty_table(), path)
        return set(paths.values())
