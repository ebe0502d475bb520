"""The demo's watchlist: each planted finding, and a few ordinary ones."""

from pathlib import Path

_WATCHLIST = """\
drug,event,comparator
warfarin,bleeding,
warfarin,gastrointestinal bleeding,
Eliquis,gastrointestinal bleeding,anticoagulants
rivaroxaban,gastrointestinal bleeding,anticoagulants
antiplatelets,bleeding,
simvastatin,rhabdomyolysis,atorvastatin
zolpidem,somnambulism,
ranitidine,bladder cancer,
sertraline,depression,
amoxicillin,,
rotavirus (synthetic brand),intussusception,
"""


def write_watchlist(definitions: Path) -> None:
    definitions.mkdir(parents=True, exist_ok=True)
    (definitions / "watchlist.csv").write_text(_WATCHLIST)
