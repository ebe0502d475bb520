"""How well each method tells side effects from indications and comorbidities."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import duckdb

from benchmarks.harness import data_folder, forget_builds, time_dbt
from pvmart.simulate.confounding import write_drug_classes
from pvmart.simulate.known_effects import write_known_effects
from pvmart.simulate.practice import invented_practice
from pvmart.simulate.records import Habits, draw_records

SCENARIOS = {
    "even": Habits(same_day_share=0),
    "heavy": Habits(indications=4, comorbidities=5, same_day_share=0.5),
    "mostly_after": Habits(same_day_share=0.1, indication_days=(-14, 42)),
    "only_after": Habits(same_day_share=0, indication_days=(1, 42)),
    "only_after_paired": Habits(same_day_share=0, indication_days=(1, 42)),
}
_ACCURACY = """
    with scores as (
        select 'ror' as method, drug, event, ror as score from signals where dataset = 'ehr_60d'
        union all
        select 'ic_delta_lower', drug, event, ic_delta_lower from self_controlled_signals
        union all
        select 'risk_ratio_lower', drug, event, risk_ratio_lower from active_comparator_risks
    ),
    top_ten as (
        from scores
        qualify row_number() over (partition by method, drug order by score desc, event) <= 10
    ),
    shares as (
        select method, avg((known.event is not null)::int) as share
        from top_ten left join read_csv(?, all_varchar = true) as known using (drug, event)
        group by method
    )
    select method, share, avg(partial_auc) from shares join roc_summary using (method)
    where dataset = 'ehr_60d' group by all
"""


def write_scenario(folder: Path, habits: Habits, seed: int, is_paired: bool = False) -> None:
    """70,000 patients, 2,000 codes, and 20 drugs with about 7,000 users each.

    Paired drugs are two to a class, in which they share patients and reasons but not side effects.
    """
    practice = invented_practice(n_drugs=20, n_events=2_000, drugs_per_patient=2, seed=seed)
    if is_paired:
        medicines = list(practice.medicines)
        for place in range(1, len(medicines), 2):
            own = medicines[place]
            medicines[place] = replace(
                medicines[place - 1], name=own.name, side_effects=own.side_effects
            )
        practice = replace(practice, medicines=medicines)
        write_drug_classes(folder / "definitions", [m.name for m in medicines], size=2)
    draw_records(practice, 70_000, seed, habits).write(folder / "ehr")
    write_known_effects(folder / "definitions", practice, [m.name for m in practice.medicines])


def accuracy(folder: Path) -> dict[str, tuple[float, float]]:
    """By method, the mean share of true side effects in a drug's top ten, and the partial AUC."""
    with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as connection:
        rows = connection.execute(_ACCURACY, [str(folder / "definitions/known_effects.csv")])
        return {method: (share, area) for method, share, area in rows.fetchall()}


def run() -> None:
    for seed, (name, habits) in enumerate(SCENARIOS.items(), start=101):
        write = partial(write_scenario, habits=habits, seed=seed, is_paired="paired" in name)
        folder = data_folder(f"ehr_{name}", write)
        forget_builds(folder)
        time_dbt(
            folder,
            "run",
            "--select",
            "+roc_summary",
            "+signals",
            "+self_controlled_signals",
            "+active_comparator_risks",
            "--vars",
            "{roll_up_codes: false}",
        )
        for method, (share, area) in sorted(accuracy(folder).items()):
            print(
                f"{name:<19}{method:<18}top ten {share:4.0%}   partial AUC {area:.4f}", flush=True
            )
