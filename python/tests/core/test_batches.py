"""Work that is spread over processes."""

import os

import pyarrow as pa

from pvmart.batches import map_in_processes


def test_many_tables_go_to_other_processes_and_come_back_in_order():
    def marked(table):
        return table.append_column("process", [[os.getpid()]])

    results = pa.concat_tables(map_in_processes(marked, (pa.table({"n": [n]}) for n in range(20))))
    assert results["n"].to_pylist() == list(range(20))
    assert os.getpid() not in results["process"].to_pylist()
