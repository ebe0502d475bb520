"""Data quality: what was loaded, what was left out, and what the build warns of."""

from pvmart.pages import words
from pvmart.pages.pair_cases import flow_chart
from pvmart.pages.parts import Column, Fact, Facts, Page, Part, Section, Table
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.rows import grouped

_DATASET = Column("Dataset", "dataset", write=lambda row: words.dataset(row["dataset"]))
_NAME_SOURCES = {
    "user": "your definitions",
    "prod_ai": "the report's own ingredient",
    "faers": "other reports of that name",
}
_NAME_SOURCE = Column(
    "Source", "source", write=lambda row: _NAME_SOURCES.get(row["source"], row["source"])
)
_UNMAPPED = """
    select dataset, name, n_reports from drug_name_map
    where source = 'as written' and n_reports >= {} and dataset not in ('vaers', 'ehr_ever')
    order by n_reports desc, dataset, name
"""


def quality_page(source: Source, view: View) -> Page:
    files, funnel, datasets, names, records, priors = map(
        source.rows_of,
        (
            "load_audit",
            "report_funnel",
            "datasets",
            "drug_name_sources",
            "record_audit",
            "ebgm_priors",
        ),
    )
    # A warning may quote the data, and a rare name may be anything that somebody typed.
    warnings = source.ask(
        "from build_warnings order by all"
        if source.is_private
        else "select kind, count(*) as n_warnings from build_warnings group by all order by all"
    )
    unmapped = source.ask(_UNMAPPED.format(1 if source.is_private else 5))
    loaded = [row for row in files if row["status"] == "loaded"]
    total = {
        name: sum(row[name] for row in loaded)
        for name in ("rows_loaded", "rows_rejected", "rows_repaired", "values_unreadable")
    }
    facts = [
        Fact("Files loaded", words.count(len(loaded)), f"{len(files) - len(loaded)} not used"),
        Fact("Rows loaded", words.count(total["rows_loaded"])),
        Fact("Rows rejected", words.count(total["rows_rejected"]), "listed in rejected_rows"),
        Fact("Rows repaired", words.count(total["rows_repaired"])),
        Fact("Unreadable values", words.count(total["values_unreadable"]), "taken as unknown"),
    ]
    parts: list[Part] = [Facts(facts=facts)]
    if warnings:
        told = [Column("About", "subject"), Column("Warning", "message")]
        columns = [
            Column("Kind", "kind"),
            *(told if source.is_private else [Column("Warnings", "n_warnings", "count")]),
        ]
        caption = (
            ""
            if source.is_private
            else "Their text may quote the data, so it stays in the table build_warnings."
        )
        parts.append(Table(title="Warnings", caption=caption, answers=[warnings], columns=columns))
    n_warnings = sum(row.get("n_warnings", 1) for row in warnings)
    lead = (
        f"The build read {words.counted(len(loaded), 'file')}, rejected "
        f"{words.counted(total['rows_rejected'], 'row')}, and gave "
        f"{words.counted(n_warnings, 'warning')}."
    )
    unfitted = [
        f"{row['dataset']} has no EBGM scores: {row['status']}."
        for row in priors
        if row["status"] != "fitted"
    ]
    sections = [Section("", lead, parts, unfitted)]

    if datasets:
        charts = [
            flow_chart(f"Reports in {name}", funnel, steps)
            for name, steps in grouped(funnel, "dataset").items()
        ]
        details = [
            ("Date", "dated"),
            *(
                (name.capitalize(), f"with_{name}")
                for name in ("age", "sex", "country", "reporter")
            ),
        ]
        columns = [
            _DATASET,
            Column("Reports", "n_reports", "count"),
            *(Column(heading, f"share_{key}", "percent") for heading, key in details),
        ]
        known = Table(title="Reports that give each detail", answers=[datasets], columns=columns)
        sections.append(
            Section(
                "Which reports count",
                "A case counts once, in its latest version.",
                [*charts, known],
            )
        )

    tables = []
    if names:
        columns = [
            _DATASET,
            _NAME_SOURCE,
            Column("Names", "n_names", "count"),
            Column("Share of mentions", "share", "percent"),
        ]
        tables.append(
            Table(
                title="How names became ingredients",
                answers=[names],
                columns=columns,
                is_wide=False,
            )
        )
    if unmapped:
        columns = [
            _DATASET,
            Column("Name", "name", link=lambda row: View("drug", row["name"])),
            Column("Reports", "n_reports", "count"),
        ]
        caption = (
            "Each counts as a drug of its own until you give its ingredients in "
            "definitions/drug_names."
        )
        tables.append(
            Table(
                title="Unmapped names",
                caption=caption,
                answers=[unmapped],
                columns=columns,
                length=15,
                is_wide=False,
            )
        )
    if tables:
        least = "" if source.is_private else " on five reports or more"
        sections.append(
            Section(
                "Drug names",
                f"No ingredient was found for {words.counted(len(unmapped), 'name')}{least}.",
                tables,
            )
        )
    if records:
        columns = [
            Column("Table", "record_table"),
            Column("Finding", "finding"),
            Column("Rows", "n_rows", "count"),
        ]
        sections.append(
            Section(
                "Health records",
                "",
                [Table(title="Usable records", answers=[records], columns=columns)],
            )
        )
    columns = [
        Column("File", "file"),
        Column("Status", "status"),
        Column("Rows read", "rows_read", "count"),
        Column("Rejected", "rows_rejected", "count"),
        Column("Checksum", "checksum"),
    ]
    sections.append(
        Section(
            "Files",
            "",
            [
                Table(
                    title="Input files",
                    answers=[files],
                    columns=columns,
                    length=15 if source.is_private else len(files),
                )
            ],
        )
    )
    return Page("Data quality", sections)
