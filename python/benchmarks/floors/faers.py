"""Unzips FAERS quarters, loads the needed columns and counts pairs on each case's last version."""

import sys
import tempfile
import zipfile
from collections import defaultdict
from pathlib import Path

import duckdb

COLUMNS = {
    "DEMO": "{id}::bigint as id, {case}::bigint as case_id, fda_dt",
    "DRUG": "{id}::bigint as id, role_cod, {drug} as prod_ai",
    "REAC": "{id}::bigint as id, pt",
}


def load(connection: duckdb.DuckDBPyConnection, table: str, paths: list[Path]) -> None:
    """One statement for each layout. Legacy rows end in a `$` that their header lacks."""
    layouts = defaultdict(list)
    for path in paths:
        with path.open() as lines:
            layouts[lines.readline().strip().lower()].append(str(path))
    for number, (header, files) in enumerate(layouts.items()):
        is_legacy = header.startswith("isr")
        names = header.split("$") + ["surplus"] * is_legacy
        columns = COLUMNS[table].format(
            id="isr" if is_legacy else "primaryid",
            case='"case"' if is_legacy else "caseid",
            drug="prod_ai" if "prod_ai" in names else "drugname",
        )
        connection.execute(f"""
            {f"insert into {table}" if number else f"create table {table} as"}
            select {columns} from read_csv(
                {files}, delim = '$', quote = '', skip = 1, header = false, auto_detect = false,
                columns = {dict.fromkeys(names, "varchar")}
            )
        """)


with tempfile.TemporaryDirectory() as folder:
    for path in Path(sys.argv[1], "faers").glob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            archive.extractall(folder, [n for n in archive.namelist() if n[6:10] in COLUMNS])
    connection = duckdb.connect(f"{folder}/floor.duckdb")
    for table in COLUMNS:
        load(connection, table, sorted(Path(folder).glob(f"ASCII/{table}*")))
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
