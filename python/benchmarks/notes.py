"""From text to `note_mentions`, and the model comparison at the paper's size.

Each note is a synthetic emergency note and about 3,000 characters more: a report from mtsamples
if PVMART_TEST_DATA is set, and otherwise sentences drawn from the list of conditions.
"""

import json
import os
import subprocess
from functools import cache, partial
from pathlib import Path
from random import Random

import duckdb
import pyarrow as pa
import pyarrow.csv

from benchmarks.harness import data_folder, forget_builds, show, show_slowest, time_dbt
from pvmart.notes.conditions import open_conditions
from pvmart.simulate.note_text import ANTITHROMBOTICS, Presentation, draw_label, write_note
from pvmart.simulate.writing import write_table

SIZES = (25_000, 100_000)
PAPER_TRAINING, PAPER_TEST = 1_716, 228
_SITES = ("gastrointestinal", "epistaxis", "intracranial", None, None)
_SENTENCES = (
    "The patient was seen in the clinic last week for {} and is doing well.",
    "There is no evidence of {} on examination, and the vital signs are stable.",
    "The findings were discussed at length with the patient and the family.",
)


@cache
def _backgrounds() -> list[str]:
    if public := os.environ.get("PVMART_TEST_DATA"):
        path = Path(public) / "data/notes/mtsamples.csv.gz"
        options = pyarrow.csv.ParseOptions(newlines_in_values=True)
        return pyarrow.csv.read_csv(path, parse_options=options)["text"].to_pylist()
    rng, names = Random(0), sorted(open_conditions())
    return [
        " ".join(rng.choice(_SENTENCES).format(rng.choice(names)) for _ in range(38))
        for _ in range(2_000)
    ]


def _write(folder: Path, n_notes: int, is_labelled: bool) -> None:
    rng, rows = Random(1), []
    for number in range(n_notes):
        drug = rng.choice(ANTITHROMBOTICS) if rng.random() < 0.6 else None
        case = Presentation(rng.randint(65, 95), rng.choice(_SITES), drug, rng.random() < 0.15)
        text = f"{write_note(case, rng)}\n{_backgrounds()[number % len(_backgrounds())]}"
        split = "train" if number < PAPER_TRAINING else "test"
        labels = {"label": draw_label(case, rng), "split": split} if is_labelled else {}
        rows.append({"note_id": f"N{number}", "text": text, **labels})
    write_table(folder / "notes/notes.csv", pa.Table.from_pylist(rows))


def notes_folder(n_notes: int, is_labelled: bool = False) -> Path:
    return data_folder(
        f"notes_{n_notes}", partial(_write, n_notes=n_notes, is_labelled=is_labelled)
    )


def time_mentions(n_notes: int) -> None:
    folder = notes_folder(n_notes)
    forget_builds(folder)
    # dbt parses the project in full only once in its life, so that is not timed.
    time_dbt(folder, "parse")
    timing = time_dbt(folder, "run", "--select", "+note_mentions")
    rates = (n_notes / seconds for seconds in (timing.seconds, timing.after_start))
    note = "{:,.0f} notes/s ({:,.0f} after dbt starts), {:.2f} GB".format(*rates, timing.peak_gb)
    show(f"{n_notes:,} notes, CSV to note_mentions, whole process", timing.seconds, note=note)
    show_slowest(timing, 4)
    timing = time_dbt(folder, "run", "--select", "+review_queue", "--exclude", "+note_mentions")
    show(
        "    then to review_queue, by the rule", timing.after_start, note=f"{timing.peak_gb:.2f} GB"
    )


def time_comparison() -> None:
    folder = notes_folder(PAPER_TRAINING + PAPER_TEST, is_labelled=True)
    forget_builds(folder)
    for saved in folder.glob("note_models/*.json"):
        saved.unlink()
    timing = time_dbt(folder, "run", "--select", "+note_model_scores", "+review_queue")
    show(f"Model comparison, {PAPER_TRAINING:,} training notes, whole process", timing.seconds)
    show_slowest(timing, 2)


def time_medspacy(python: str) -> None:
    """On the same notes, with 5,000 terms for concepts that occur in them."""
    folder = notes_folder(SIZES[0])
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as connection:
        terms = connection.sql(
            "select term from main_work.int_note_lexicon "
            "where concept in (select concept from note_mentions) "
            "order by length(term), term limit 5000"
        ).fetchall()
        texts = connection.execute(
            "select text from read_csv(?) limit 100", [str(folder / "notes/notes.csv")]
        ).fetchall()
    work = folder / "medspacy.json"
    work.write_text(json.dumps({"terms": [t for (t,) in terms], "texts": [t for (t,) in texts]}))
    script = Path(__file__).parent / "peers/medspacy_speed.py"
    rate = float(subprocess.check_output([python, script, work]).split()[-1])
    show(
        f"medspaCy, {len(texts)} notes, after loading",
        len(texts) / rate,
        note=f"{rate:.1f} notes/s",
    )


def run() -> None:
    for n_notes in SIZES:
        time_mentions(n_notes)
    if python := os.environ.get("PVMART_MEDSPACY_PYTHON"):
        time_medspacy(python)
    time_comparison()
