"""What the READUS-PV guideline asks a study to state about its data and methods."""

from pvmart.pages import words
from pvmart.pages.parts import Column, Custom, Definitions, Page, Part, Section, Table
from pvmart.pages.source import Source
from pvmart.pages.view import View


def methods_page(source: Source, view: View) -> Page:
    datasets = source.rows_of("datasets")
    columns = [
        Column("Dataset", "dataset"),
        Column("Counted reports", "n_reports", "count"),
        Column("First received", "first_received", "date"),
        Column("Last received", "last_received", "date"),
    ]
    caption = (
        "Datasets are never pooled. The page on data quality has each exclusion, file and checksum."
    )
    parts: list[Part] = (
        [Table(title="Data", caption=caption, answers=[datasets], columns=columns)]
        if datasets
        else []
    )
    settings = [(name, source.build[f"setting.{name}"]) for name in source.settings]
    parts += [
        Custom(kind="methods", title="Methods", content={}),
        Definitions(title="Settings", entries=settings),
    ]
    if not source.is_private:
        parts.append(Custom(kind="downloads", title="Downloads", content={}))
    lead = (
        "These pages come from "
        f"{words.counted(sum(row['n_reports'] for row in datasets), 'report')} "
        f"and pvmart {source.build['version']}. Here is what a paper should say of its data and "
        "methods."
    )
    caution = (
        "A signal is not proof of cause. Spontaneous reports are incomplete and have no "
        "denominator, "
        "so they give no incidence and no risk. The illness being treated, other drugs, "
        "publicity and "
        "litigation can all make a signal, and the lack of one does not show that a drug is "
        "safe. No "
        "interval is corrected for the number of pairs, subgroups or interactions examined."
    )
    return Page(
        "Methods and downloads" if not source.is_private else "Methods",
        [Section("", lead, parts, [caution])],
    )
