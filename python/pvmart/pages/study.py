"""A study from `studies.yml`, one subset at a time."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from pvmart.errors import InputError
from pvmart.pages import words
from pvmart.pages.answers import Answer
from pvmart.pages.drawing import LIGHT, Scale
from pvmart.pages.key_features import MARK_COLOURS, key_feature_table, share_panel, summarise
from pvmart.pages.parts import Column, Definitions, Link, Links, Part, Section
from pvmart.pages.plots import Plot
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.rows import Row, grouped


def study_title(study: str) -> str:
    return words.sentence(study.replace("_", " "))


def study_subsets(source: Source, view: View) -> dict[str, list[Row]]:
    """Each subset's comparisons."""
    subsets = grouped(source.rows_of("study_subsets", study=view.study), "subset")
    if (view.subset or "all") not in subsets:
        subset = f" with the subset {view.subset}" if subsets else ""
        raise InputError(f"There is no study called {view.study or 'that'}{subset}.")
    return subsets


def subset_name(subset: str) -> str:
    return (
        "The whole study"
        if subset == "all"
        else ", ".join(map(words.feature, re.split(r"[;,] (?=\w+=)", subset)))
    )


def study_results(source: Source, view: View) -> list[Section]:
    subsets, subset = study_subsets(source, view), view.subset or "all"
    comparisons, key = subsets[subset], {"study": view.study, "subset": subset}
    features, shares, ages, chance = (
        source.rows_of(name, **key)
        for name in (
            "key_features",
            "key_feature_comparisons",
            "key_feature_distributions",
            "key_feature_permutations",
        )
    )
    names = {row["comparator"]: _comparator_name(row) for row in comparisons}
    shown = shares.only(pc.field("value").isin(features.table["value"].combine_chunks()))
    by_comparator = grouped(shown, "comparator", "covariate")
    keys = _with_each_comparator(features.only(pc.field("is_key")), shown, names)

    parts: list[Part] = []
    if len(subsets) > 1:
        links = [
            Link(subset_name(name), view.but(subset="" if name == "all" else name))
            for name in subsets
        ]
        parts.append(Links(links=links, current=subset_name(subset)))
    parts.append(_definition(comparisons, features, chance.first, names))
    if keys:
        more = [
            Column(words.sentence(name), f"share in {name}", "percent") for name in names.values()
        ]
        more.append(Column("After adjustment", "adjustment"))
        parts.append(key_feature_table("Key features", keys, more, view))
    for covariate, rows in sorted(grouped(features, "covariate").items()):
        comparators = {name: by_comparator[own, covariate] for own, name in names.items()}
        if (panel := share_panel(rows, comparators, features, view)).lines:
            parts.append(panel)
    if ages:
        parts.append(_ages(ages, names))
    lead = summarise(comparisons[0]["n_subset"], keys.rows, words.listed(list(names.values())))
    return [Section("Key features", lead, parts)]


def _comparator_name(row: Row) -> str:
    if row["parent_subset"] is None:
        is_rest = row["comparator_definition"] == "all other reports"
        return "all other reports" if is_rest else f"the comparator “{row['comparator']}”"
    feature = subset_name(row["subset"]).rpartition(": ")[2]
    return (
        f"other reports with “{feature}”"
        if row["comparator"] == "same value"
        else f"the study's reports without “{feature}”"
    )


def _with_each_comparator(keys: Answer, shares: Answer, names: dict[str, str]) -> Answer:
    share_of = {
        (row["comparator"], row["covariate"], row["value"]): row["comparator_share"]
        for row in shares
    }
    table = keys.table
    for comparator, name in names.items():
        column = [share_of.get((comparator, row["covariate"], row["value"])) for row in keys]
        table = table.append_column(f"share in {name}", pa.array(column, pa.float64()))
    return Answer(f"{keys.sql};\n\n{shares.sql}", lambda: table)


def _definition(
    comparisons: list[Row], features: Answer, chance: Row, names: dict[str, str]
) -> Definitions:
    first = comparisons[0]
    entries = [
        (
            "The reports",
            f"{first['n_subset']:,} in {first['dataset']}, with "
            f"{_in_words(first['subset_definition'])}.",
        )
    ]
    entries += [
        (
            words.sentence(names[row["comparator"]]),
            f"{row['n_comparator']:,} reports."
            if row["comparator_definition"] == names[row["comparator"]]
            else f"{row['n_comparator']:,} reports: {_in_words(row['comparator_definition'])}.",
        )
        for row in comparisons
    ]
    if chance:
        found = (
            f"{chance['n_key_features']:,} of {chance['n_features']:,} features stand out, "
            "counting "
            f"those that only repeat another. Shuffling the reports {chance['n_permutations']:,} "
            f"times gave {words.number(chance['mean_chance_features'])} on average."
        )
        entries.append(("Could it be chance?", found))
    return Definitions(title="What is compared", entries=entries)


def _in_words(definition: str) -> str:
    """`country=CN` and `sex F or M` are spelled out."""

    def spell(match: re.Match) -> str:
        values = (words.value(match[1], value) for value in match[2].split(" or "))
        return f"{match[1].replace('_', ' ')} {' or '.join(values)}"

    return re.sub(
        r"\b(country|sex|report_type)[ =]([A-Z]+(?: or [A-Z]+)*)\b", spell, definition
    ).replace("_", " ")


def _ages(ages: Answer, names: dict[str, str]) -> Plot:
    observed = {row["value"]: row["subset_with"] for row in ages}
    colours = {name: MARK_COLOURS[n % len(MARK_COLOURS)] for n, name in enumerate(names)}
    most = max(max(row["subset_with"], row["expected"] or 0) for row in ages)
    plot = Plot(
        title="Age in years",
        caption="Bars are these reports. A line is what a comparator's ages would give.",
        answers=[ages],
        x=Scale(-0.5, max(observed) + 0.5),
        y=Scale(0, 1.05 * most or 1),
        x_title="Age",
        y_title="Reports",
        least_step=1,
        legend=[(colours[own], name) for own, name in names.items()],
    )
    plot.bars(sorted(observed.items()), LIGHT)
    for comparator, rows in grouped(ages, "comparator").items():
        expected = {row["value"]: row["expected"] or 0 for row in rows}
        plot.line(
            ((age, expected.get(age, 0)) for age in range(max(observed) + 1)), colours[comparator]
        )
    return plot
