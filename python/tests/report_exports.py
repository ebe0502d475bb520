"""Small invented exports for tests."""

from pvmart.simulate.copies import draw_cases
from pvmart.simulate.exports import as_faers, as_json, as_r2, as_r3
from pvmart.simulate.reports import World

DASHBOARD = """\
Case ID,Suspect Product Names,Suspect Product Active Ingredients,Reactions,Serious,Outcomes,\
Patient Age,Patient Weight,Latest FDA Received Date,Concomitant Product Names
1,Coumadin,Warfarin Sodium,Rash,Non-Serious,Non-Serious,Not Specified,-,02-APR-2021,-
1,Coumadin,Warfarin Sodium,Epistaxis;Fall,Serious,Died;Hospitalized,7 DEC,220 LBS,01-JAN-2022,Zocor
"""
_PARTS = "(Drug Char - Indication PT - Action taken - [Duration - Dose - Route])"
EUDRAVIGILANCE = f"""\
EU Local Number,EV Gateway Receipt Date,\
Reaction List PT (Duration – Outcome - Seriousness Criteria),\
Suspect/interacting Drug List {_PARTS},Concomitant/Not Administered Drug List {_PARTS}
EU-1,2024-12-31 00:00:00,"Rash (2d - Recovered/Resolved - ),<BR><BR>\
Coma (hepatic) (n/a - Fatal - Results in Death, Life Threatening)",\
"BACTRIM (ROCHE) [SULFAMETHOXAZOLE, TRIMETHOPRIM] (S - Cystitis - n/a - [3d - 960mg - Oral use])",\
[WARFARIN] (C - n/a - n/a - )
"""


def simulated(n):
    """A data folder with the same cases in each format, and the cases."""
    world = World(n_drugs=200, n_events=400, seed=5)
    cases = draw_cases(world, n, seed=5)
    codes = {event: str(10_000_000 + number) for number, event in enumerate(world.events)}
    files = {f"faers/{name}": content for name, content in as_faers(cases).items()}
    return files | {
        "reports/r2.xml": "".join(as_r2(cases)),
        "reports/r3.xml": "".join(as_r3(cases, {e: f"2{code}" for e, code in codes.items()})),
        "reports/json.json": "".join(as_json(cases)),
        "vocabularies/llt.asc": "".join(f"2{c}${e}${c}$\n" for e, c in codes.items()),
        "vocabularies/mdhier.asc": "".join(
            f"{code}$2$3$4${event}$HLT$HLGT$SOC$S$$4$Y$\n" for event, code in codes.items()
        ),
    }, cases
