"""The `pvmart review` command, which writes the sheet for a period's meeting."""

from pathlib import Path

import click

from pvmart.errors import InputError
from pvmart.landing.sources.decisions import FORMAT_VERSION, STATUSES
from pvmart.spreadsheets import as_workbook
from pvmart.warehouse import open_finished

# The last decision has other column names, so that a saved sheet does not make it again.
_SHEET = """
    select
        priority, dataset, drug, event, reason,
        null as status, null as decided_on, null as reviewer, null as comment,
        n_both, n_fatal, n_new, n_new_fatal,
        round(ic_lower, 2) as ic_lower, round(previous_ic_lower, 2) as previous_ic_lower,
        round(ic_net_lower, 2) as ic_net_lower, is_labelled, is_designated,
        status as last_status, decided_on as last_decided_on, reviewer as last_reviewer,
        comment as last_comment, n_since_decision, review_since, data_through,
        $version as format_version
    from signal_review
    where tier <= $tier
    order by tier, dataset, priority
"""
_GUIDE = {
    "To decide": f"Fill in status ({', '.join(STATUSES)}) and decided_on. Leave other rows blank.",
    "To record": "Save this workbook in decisions/ in the data folder, and run pvmart build.",
    "To correct": "Add a later decision in a new file. Leave the earlier files as they are.",
    "Cases": "n_both is all cases, and n_new those received from review_since to data_through.",
    "Scores": "Each is the lower limit of an information component, on the log2 scale.",
    "Labels": "A blank is_labelled means that no label was supplied for the drug.",
    "Caution": "A signal is a reason to look closer, not proof that the drug caused the event.",
}
_SYNTHETIC = {"Data": "These data are synthetic. They say nothing about any real medicine."}


@click.command()
@click.argument("warehouse", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The workbook to write. Default: review_DAY.xlsx, after the data's last day.",
)
@click.option(
    "--tier", default=3, type=click.IntRange(1, 6), show_default=True, help="The last tier to list."
)
def review(warehouse: Path | None, output: Path | None, tier: int) -> None:
    """Write the period's review sheet, with blank columns for decisions."""
    if output and output.suffix.lower() != ".xlsx":
        raise InputError(f"{output} would be a workbook, so its name must end in .xlsx.")
    with open_finished(warehouse) as connection:
        if not connection.sql("from duckdb_tables() where table_name = 'signal_review'").fetchall():
            raise InputError("This warehouse has no signal_review. Run `pvmart build` first.")
        sheet = connection.sql(_SHEET, params={"version": FORMAT_VERSION, "tier": tier})
        rows = sheet.to_arrow_table().to_pylist()
        is_synthetic = connection.sql("from load_audit where is_synthetic").fetchall()
    if not rows:
        return click.echo(f"No pair is in tiers 1 to {tier}, so no sheet was written.")

    last_day = max(filter(None, (row["data_through"] for row in rows)), default="undated")
    output = output or Path(f"review_{last_day}.xlsx")
    notes = _GUIDE | (_SYNTHETIC if is_synthetic else {})
    guide = [{"topic": topic, "note": note} for topic, note in notes.items()]
    workbook = as_workbook({"review": rows, "guide": guide})
    try:
        with output.open("xb") as stream:
            stream.write(workbook)
    except FileExistsError:
        raise InputError(
            f"{output} exists, and may hold decisions. Give another --output."
        ) from None
    periods = {(row["dataset"], row["review_since"], row["data_through"]) for row in rows}
    for dataset, first, last in sorted(periods):
        period = (
            f"the reports received from {first} to {last}" if first else "none: it has no dates"
        )
        click.echo(f"New in {dataset} are {period}.")
    click.echo(f"Wrote {len(rows)} pairs to {output}. Fill it in, and save it in decisions/.")
