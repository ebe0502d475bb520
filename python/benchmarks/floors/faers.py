"""Unzips FAERS quarters, loads the needed columns and counts pairs on each case's last version."""

import sys
import tempfile
import zipfile
from pathlib import Path

import duckdb

COLUMNS = {
    "DEMO": "primaryid::bigint as id, caseid::bigint as case_id, fda_dt",
    "DRUG": "primaryid::bigint as id, role_cod, prod_ai",
    "REAC": "primaryid::bigint as id, pt",
}

with tempfile.TemporaryDirectory() as folder:
    for path in Path(sys.argv[1], "faers").glob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            archive.extractall(folder, [n for n in archive.namelist() if n[6:10] in COLUMNS])
    connection = duckdb.connect(f"{folder}/floor.duckdb")
    for table, columns in COLUMNS.items():
        connection.execute(f"""
            create table {table} as select {columns} from read_csv(
                '{folder}/ASCII/{table}*', delim = '$', quote = '', all_varchar = true
            )
        """)
    connection.execute("""
        create table pairs as
        with latest as (select max_by(id, fda_dt) as id from demo group by case_id),
        drugs as (
            select distinct id, prod_ai from drug semi join latest using (id) where role_cod != 'C'
        ),
        events as (select distinct id, pt from reac)
        select prod_ai, pt, count(*) as n from drugs join events using (id) group by all
    """)
    connection.close()
