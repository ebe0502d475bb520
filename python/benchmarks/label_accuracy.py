"""Reactions found in the text of TAC 2017's labels, against its annotations.

The labels at even places in order of name were used to write the rules. The rest were held back.
"""

import os
from pathlib import Path

import pandas as pd

from pvmart.review.reactions import ReactionFinder

Pairs = set[tuple[str, str]]


def found_and_true(data: Path, is_held_back: bool, terms: set[str] | None) -> tuple[Pairs, Pairs]:
    """With no `terms`, those of all the annotations stand in for a warehouse's."""
    texts = pd.read_csv(data / "drug_labels/tac2017_text.csv.gz").dropna()
    events = pd.read_csv(data / "drug_labels/tac2017_events.csv.gz").dropna()
    events["event"] = events["event"].str.lower()
    terms = terms or set(events["event"])
    drugs = sorted(set(texts["drug_name"]))[int(is_held_back) :: 2]
    texts = texts[texts["drug_name"].isin(drugs)]
    events = events[events["drug_name"].isin(drugs) & events["event"].isin(terms)]
    mentions = ReactionFinder({term: term for term in terms}, {}).find(list(texts["section_text"]))
    found = {(texts["drug_name"].iloc[number], event) for number, event, _ in mentions}
    return found, set(zip(events["drug_name"], events["event"], strict=True))


def scores(found: Pairs, true: Pairs) -> tuple[float, float, float]:
    """Precision, recall and F1."""
    n_right = len(found & true)
    return n_right / len(found), n_right / len(true), 2 * n_right / (len(found) + len(true))


def reported_terms(data: Path) -> set[str]:
    files = (data / f"reports/faers_{quarter}.csv.gz" for quarter in ("2022q3", "2025q3"))
    return {term.lower() for file in files for term in pd.read_csv(file)["event"].dropna().unique()}


def run() -> None:
    data = Path(os.environ["PVMART_TEST_DATA"], "data")
    for name, terms in (("FAERS's terms", reported_terms(data)), ("TAC's terms", None)):
        for part, is_held_back in (("held back", True), ("used for the rules", False)):
            result = scores(*found_and_true(data, is_held_back, terms))
            print("{}, {}: precision {:.3f}, recall {:.3f}, F1 {:.3f}".format(name, part, *result))
