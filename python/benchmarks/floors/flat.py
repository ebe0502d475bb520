"""Loads a flat report file and counts its pairs."""

import sys
import tempfile

import duckdb

with (
    tempfile.TemporaryDirectory() as folder,
    duckdb.connect(f"{folder}/floor.duckdb") as connection,
):
    connection.execute(
        "create table reports as from read_csv(?, all_varchar = true)",
        [f"{sys.argv[1]}/reports/*.csv"],
    )
    connection.execute("""
        create table pairs as
        select drug, event, count(*) as n from reports group by all
    """)
