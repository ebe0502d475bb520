"""What each further patient adds to a Spark build, and what that implies for 100M patients."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import duckdb

from benchmarks.ehr import practice_folder
from benchmarks.harness import PROJECT, time_dbt
from benchmarks.spark_events import Work, read_events, record_events, work_by_model

SIZES = (15_000, 30_000)
NATION = 100_000_000
_SELECTION = ("+int_pair_scores", "+int_group_scores", "+int_self_controlled_scores")
_MEASURES = ("rows_written", "bytes_written", "rows_shuffled", "bytes_shuffled")


@dataclass(frozen=True)
class Build:
    totals: dict[str, int]
    models: dict[str, Work]


def build(folder: Path) -> Build:
    shutil.rmtree(folder / "pvmart.spark", ignore_errors=True)
    conf = folder / "pvmart.spark" / "conf"
    # At this size Spark would broadcast whole tables of patients, and so hide their shuffles.
    env = record_events(conf, {"spark.sql.autoBroadcastJoinThreshold": "-1"})
    profile = f"--profiles-dir={PROJECT / 'profiles' / 'spark'}"
    time_dbt(folder, "run", profile, "--select", *_SELECTION, env=env)

    models = work_by_model(read_events(conf))
    landed = [str(path) for path in folder.glob("pvmart.spark.work/landed/*/*.parquet")]
    [(n_rows, n_bytes)] = duckdb.execute(
        "select sum(num_rows), sum(file_size_bytes) from parquet_file_metadata(?)", [landed]
    ).fetchall()
    totals = {name: sum(getattr(work, name) for work in models.values()) for name in _MEASURES}
    return Build({"rows_landed": n_rows, "bytes_landed": n_bytes} | totals, models)


def run() -> None:
    small, large = (build(practice_folder(n_patients)) for n_patients in SIZES)
    print(f"{'':<42}{SIZES[0]:>14,}{SIZES[1]:>14,}{'per patient':>13}{'100M, estimate':>17}")
    for name in large.totals:
        _show(name, small.totals[name], large.totals[name])
    # Mostly margins, which level off at one row per drug or event and stratum: so no estimate.
    sent = (sum(work.bytes_to_driver for work in each.models.values()) for each in (small, large))
    print(f"{'bytes_to_driver':<42}" + "".join(f"{n_bytes:>14,}" for n_bytes in sent))
    print("The largest shuffles, in bytes:")
    for name in sorted(large.models, key=lambda name: -large.models[name].bytes_shuffled)[:6]:
        _show(f"    {name}", small.models[name].bytes_shuffled, large.models[name].bytes_shuffled)


def _show(label: str, small: int, large: int) -> None:
    """The slope between the two sizes leaves out what does not grow with the patients."""
    slope = (large - small) / (SIZES[1] - SIZES[0])
    estimate = large + slope * (NATION - SIZES[1])
    print(f"{label:<42}{small:>14,}{large:>14,}{slope:>13,.1f}{estimate / 1e9:>9,.1f} billion")
