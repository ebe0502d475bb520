"""Maps as many distinct spellings as all of FAERS has. The names are synthetic."""

import random
import resource
import sys
import time

import pyarrow as pa
import pyarrow.csv

from benchmarks.harness import PROJECT, show
from pvmart.drugs.names import DrugNames
from pvmart.drugs.tables import add_ingredients
from pvmart.drugs.vocabulary import shipped_brands

N_SPELLINGS = 900_000
_FORMS = ("tablets", "", "", "solution for injection", "oral capsule", "cream", "(unknown)")


def spellings(n: int) -> pa.Table:
    """A fifth have a slip, a third an invented supplier, and half a `prod_ai`."""
    rng = random.Random(0)
    brands = list(shipped_brands().items())
    rows: dict[str, str | None] = {}
    while len(rows) < n:
        brand, ingredients = rng.choice(brands)
        name = rng.choice([brand, "/".join(ingredients)])
        if rng.random() < 0.2:
            place = rng.randrange(len(name))
            name = name[:place] + rng.choice("aeilnorst") + name[place + 1 :]
        supplier = "".join(rng.choices("aeioubdklmnprst", k=8)) if rng.random() < 1 / 3 else ""
        written = f"{name} {rng.randrange(1000)} mg {rng.choice(_FORMS)} {supplier}"
        rows[" ".join(written.split())] = "\\".join(ingredients) if rng.random() < 0.5 else None
    columns = {"name": list(rows), "substances": list(rows.values()), "spelling_key": range(n)}
    return pa.table(columns | {"dataset": ["faers"] * n, "n_rows": [1] * n})


def run(n: int = N_SPELLINGS) -> None:
    table = spellings(n)
    nothing = table.slice(0, 0).append_column("source", pa.array([], pa.string()))
    seed = pyarrow.csv.read_csv(PROJECT / "seeds/drugs/ingredient_spellings.csv")
    start = time.perf_counter()
    add_ingredients(table, DrugNames(table, nothing, seed), map_own_names=True)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    note = f"peak {peak / (10**9 if sys.platform == 'darwin' else 10**6):.1f} GB"
    show(f"Map {n:,} spellings", time.perf_counter() - start, note=note)
