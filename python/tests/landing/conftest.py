from itertools import count

import pyarrow.parquet as pq
import pytest

from pvmart.landing.run import find_jobs, land
from warehouse import Warehouse


class Landed:
    def __init__(self, root, files, date_order):
        self.data, self.work = Warehouse(root).write(files).data, root / "work"
        self.date_order = date_order
        self.again()

    def again(self):
        self.audit = land(find_jobs(self.data), self.work, self.date_order).to_pylist()

    def rows(self, table, *columns):
        rows = pq.read_table(self.work / "landed" / table).select(columns).to_pylist()
        return [tuple(row.values()) for row in rows]


@pytest.fixture(scope="session")
def land_files(tmp_path_factory):
    """Lands a data folder with the given files, without dbt."""
    base, numbers = tmp_path_factory.mktemp("landed"), count()
    return lambda files, date_order="auto": Landed(base / str(next(numbers)), files, date_order)
