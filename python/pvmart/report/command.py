"""The `pvmart report` command."""

from pathlib import Path

import click

from pvmart.errors import InputError
from pvmart.warehouse import open_current


@click.command()
@click.argument("warehouse", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    default="pvmart_report",
    show_default=True,
    help="The folder to write. An earlier report there is replaced.",
)
@click.option(
    "--review",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write this page, which shows note text and patient ids.",
)
@click.option(
    "--review-limit",
    type=click.IntRange(min=1),
    default=200,
    show_default=True,
    help="How many notes the review page shows.",
)
def report(warehouse: Path | None, output: Path, review: Path | None, review_limit: int) -> None:
    """Write the HTML report, with its tables as CSV and xlsx."""
    # Loading these would slow every other command.
    from pvmart.report import folder, review_page, site

    if review and review.resolve().is_relative_to(output.resolve()):
        raise InputError(f"{review} would hold patient text. Put it outside the report, {output}.")
    folder.refuse_other_folder(output)
    with open_current(warehouse) as connection:
        if review:
            review_page.write_review(connection, review, review_limit)
            click.echo(f"Wrote {review}. It holds patient text: do not share it.")
        folder.replace_report(output, site.Report(connection).files())
    click.echo(f"Wrote {output / 'index.html'}")
