"""How often real drug names map to their substances. Needs PVMART_TEST_DATA."""

import os
import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

import duckdb
import pyarrow as pa

from benchmarks.harness import time_dbt
from pvmart.simulate.writing import write_table

LISTS = ("faers_verbatim.csv.gz", "prescribed_products.csv.gz", "diana_sample.csv")
_READINGS = """
    select written.drug, names.ingredient, names.source != 'as written'
    from read_csv(?, all_varchar = true) as written
    join main_work.core_drug_names as names on names.dataset = 'names'
        and names.name = trim(regexp_replace(lower(written.drug), '[\\p{Z}\\p{Cc}]+', ' ', 'g'))
"""

# Each name with its substances.
Answers = list[tuple[str, list[str]]]


def judge(label: str, answers: Answers, mapped: dict[str, set[str]], known: set[str]) -> None:
    """A name is wrong if it gains a known ingredient that its known substances lack."""
    n_right = n_wrong = n_finer = 0
    for name, substances in answers:
        truth = set().union(*(mapped[substance] for substance in substances))
        n_right += mapped[name] == truth
        if known.issuperset([name, *substances]) and (gained := mapped[name] - truth):
            n_wrong += 1
            # The list says `insulin` where the name says insulin aspart.
            n_finer += all(each.partition(" ")[0] in truth for each in gained)
    right, wrong, finer = (n / len(answers) for n in (n_right, n_wrong, n_finer))
    print(f"{label:<62}{right:6.1%} right {wrong:5.1%} wrong, with {finer:.1%} only more specific")


def map_names(folder: Path, names: list[str]) -> tuple[dict[str, set[str]], set[str]]:
    reports = folder / "reports" / "names.csv"
    reports.parent.mkdir(exist_ok=True)
    rows = "select row_number() over () as report_id, drug, 'pain' as event from unnest($1) t(drug)"
    write_table(reports, pa.table(duckdb.sql(rows, params=[names])))
    time_dbt(folder, "run", "--select", "+core_drug_names")
    mapped, known = defaultdict(set), set()
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as warehouse:
        for name, ingredient, is_known in warehouse.execute(_READINGS, [str(reports)]).fetchall():
            mapped[name].add(ingredient)
            if is_known:
                known.add(name)
    return mapped, known


def run() -> None:
    data = Path(os.environ["PVMART_TEST_DATA"], "data")
    query = (
        "select name, split(substances, ';') from read_csv(?, all_varchar = true, header = true)"
    )
    lists = {
        name: duckdb.execute(query, [str(data / "drug_names" / name)]).fetchall() for name in LISTS
    }
    names = {each for rows in lists.values() for name, parts in rows for each in (name, *parts)}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for setting in ("nothing supplied", "vocabularies"):
            if setting == "vocabularies":
                shutil.copytree(data / "vocabularies", folder / "vocabularies")
                shutil.copy(
                    data / "reference/drugs_at_fda_products.txt.gz", folder / "vocabularies"
                )
            mapped, known = map_names(folder, sorted(names))
            for name, answers in lists.items():
                # The other half was looked at while the reader was written.
                judge(f"{name}, held-back half, {setting}", answers[1::2], mapped, known)
