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


# Made up to show the review cycle. They are no real label, and nobody's decisions.
_LABEL_EVENTS = """\
drug,event
warfarin,bleeding
apixaban,bleeding
amoxicillin,rash
amoxicillin,diarrhoea
"""
_DECISIONS = """\
drug,event,status,decided_on,comment
zolpidem,somnambulism,monitor,2024-07-15,Seen in women only
sertraline,depression,refuted,2024-07-15,It is the indication
"""


def write_review_inputs(folder: Path) -> None:
    (folder / "decisions").mkdir(parents=True, exist_ok=True)
    (folder / "decisions/synthetic_meeting.csv").write_text(_DECISIONS)
    (folder / "definitions/label_events.csv").write_text(_LABEL_EVENTS)


def write_watchlist(definitions: Path) -> None:
    definitions.mkdir(parents=True, exist_ok=True)
    (definitions / "watchlist.csv").write_text(_WATCHLIST)
