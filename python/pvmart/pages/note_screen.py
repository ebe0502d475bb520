"""What the note screen found, and how well its classifiers do. It has no note text."""

import pyarrow.compute as pc

from pvmart.pages import words
from pvmart.pages.evidence import NOTE_SCREEN
from pvmart.pages.parts import Column, Custom, Page, Part, Section, Table
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.rows import grouped


def note_screen_page(source: Source, view: View) -> Page:
    funnel, sites, models, scores, nodes = map(
        source.rows_of,
        ("note_funnel", "bleeding_by_site", "note_models", "note_model_scores", "note_tree_nodes"),
    )
    if not funnel:
        return Page("Bleeding in notes", [Section("", "There are no notes.")])
    counts = ("notes", "screened", "labelled", "suspected")
    columns = [
        Column("Selection", "selection"),
        *(Column(name.capitalize(), f"n_{name}", "count") for name in counts),
    ]
    parts: list[Part] = [
        Table(title="Which notes were screened", answers=[funnel], columns=columns, is_wide=False)
    ]
    if sites:
        columns = [Column("Site", "bleeding_site"), Column("Notes", "n_suspected", "count")]
        parts.append(
            Table(
                title="Main site of suspected bleeding",
                answers=[sites],
                columns=columns,
                is_wide=False,
            )
        )
    total = funnel.totals("n_suspected", "n_screened")
    lead = (
        "Bleeding that a drug may have caused is suspected in "
        f"{words.count_in(total, 'n_suspected')} "
        f"of the {words.count_in(total, 'n_screened')} notes screened."
    )
    measures = [
        ("AUROC", "auroc"),
        ("Sensitivity", "sensitivity"),
        ("Specificity", "specificity"),
        ("PPV", "ppv"),
    ]
    tables: list[Part] = [
        Table(
            title=words.sentence(evaluation.replace("_", "-")),
            caption=(
                f"{words.count_in(rows[0], 'n_notes')} labelled notes, "
                f"{words.count_in(rows[0], 'n_positive')} of them bleeds."
            ),
            answers=[scores.only(pc.field("evaluation") == evaluation)],
            columns=[
                Column("Model", "model"),
                Column("Features", "strategy"),
                *(Column(*each, "interval") for each in measures),
            ],
        )
        for evaluation, rows in grouped(scores, "evaluation").items()
    ]
    if nodes:
        caption = (
            "Each step asks whether a note has a feature. A leaf gives the share of its training "
            "notes that were bleeds."
        )
        content = {"children": grouped(nodes, "parent_node")}
        tables.append(
            Custom(
                kind="tree",
                title="The decision tree",
                caption=caption,
                content=content,
                answers=[nodes],
            )
        )
    in_use = [
        f"The model in use is “{row['model']}”. {row['status']}"
        for row in models
        if row["is_default_model"]
    ]
    sections = [Section("", lead, parts), Section("Classifiers", " ".join(in_use), tables)]
    return Page("Bleeding in notes", sections, notes=[NOTE_SCREEN])
