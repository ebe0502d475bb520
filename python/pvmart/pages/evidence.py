"""What the sources say of pairs: for one as a forest plot, and for many as a table."""

import pyarrow as pa

from pvmart.pages import words
from pvmart.pages.answers import Answer
from pvmart.pages.parts import Column, Table
from pvmart.pages.row_charts import Estimate, RowChart, forest
from pvmart.pages.view import View
from pvmart.rows import Row, grouped

NOTE_SCREEN = (
    "The note screen's phrases are model-labelled, and it has not been validated on clinical notes."
)


def has_data(row: Row) -> bool:
    return bool(row["n_exposed"] or row["n_cases"] or row["withheld"])


def source_name(row: Row) -> str:
    if row["source"] == "reports":
        return f"Reports ({row['dataset']})"
    return words.sentence(words.dataset(row["dataset"]))


def evidence_forest(evidence: Answer, caption: str) -> RowChart:
    estimates = [
        Estimate(
            source_name(row) + (f", {row['design']}" if row["source"] == "health records" else ""),
            row,
            "ratio",
            "n_cases",
            row["verdict"] == "signal",
            otherwise=row["verdict"],
        )
        for row in evidence.rows
        if has_data(row)
    ]
    has_notes = any(row["source"] == "notes" and has_data(row) for row in evidence.rows)
    return RowChart(
        title="What each source shows",
        caption=f"{caption} Signals are filled and red. {NOTE_SCREEN if has_notes else ''}",
        answers=[evidence],
        measures=["ratio", *_withheld(evidence)],
        **forest(estimates, "Ratio"),
    )


def verdict_table(evidence: Answer, length: int) -> Table:
    """A row for each pair and a column for each dataset, with the widest agreement first."""
    sources = {row["dataset"]: row for row in evidence.rows if has_data(row)}
    in_order = sorted(
        sources.values(), key=lambda row: (row["source"] != "reports", row["dataset"])
    )
    pairs = sorted(grouped(evidence.rows, "drug", "outcome").values(), key=_strength, reverse=True)
    rows = [
        {"drug": own[0]["drug"], "outcome": own[0]["outcome"]}
        | {source_name(row): None for row in in_order}
        | {source_name(row): _verdict(row) for row in own if row["dataset"] in sources}
        for own in pairs
    ]
    return Table(
        title="Watched pairs",
        caption="Each source's verdict and number of cases, with the widest agreement first.",
        answers=[Answer(evidence.sql, lambda: pa.Table.from_pylist(rows))],
        columns=[
            Column("Drug", "drug", link=lambda row: View("drug", drug=row["drug"])),
            Column("Event", "outcome", link=lambda row: View("pair", row["drug"], row["outcome"])),
            *(Column(source_name(row), source_name(row), "verdict") for row in in_order),
        ],
        measures=["verdict", *_withheld(evidence)],
        length=length,
    )


def _withheld(evidence: Answer) -> list[str]:
    return ["withheld"] if any(row["withheld"] for row in evidence.rows) else []


def _verdict(row: Row) -> str | None:
    if not has_data(row) or row["matched_as"] is None:
        return None
    return f"{row['verdict']}: {words.count_in(row, 'n_cases')}"


def _strength(evidence: list[Row]) -> tuple[int, float]:
    """How many kinds of source support it, then the highest lower limit."""
    signals = [row for row in evidence if row["verdict"] == "signal"]
    highest = max((row["estimate_lower"] or 0 for row in signals), default=0)
    support = {row["source"] for row in evidence if row["verdict"] in ("signal", "cases only")}
    return len(support), highest
