"""Loads plain health records, and counts patients per drug and event in the paper's two windows."""

import sys
import tempfile
import time
from pathlib import Path

import duckdb

with (
    tempfile.TemporaryDirectory() as folder,
    duckdb.connect(f"{folder}/floor.duckdb") as connection,
):
    for table, column in [("prescriptions", "drug"), ("events", "code")]:
        connection.execute(
            f"""
            create table {table} as
            select patient_id, date::date as date, {column} from read_csv(?, all_varchar = true)
            """,
            [f"{sys.argv[1]}/ehr/{table}.csv"],
        )
    start = time.perf_counter()
    for window, end in [("sixty_days", "and e.date <= p.date + 60"), ("ever", "")]:
        connection.execute(f"""
            create table {window} as
            select drug, code, count(distinct p.patient_id) as n
            from prescriptions as p
            join events as e on p.patient_id = e.patient_id and e.date > p.date {end}
            group by all
        """)
    Path(sys.argv[1], "floor_join_seconds").write_text(str(time.perf_counter() - start))
