"""Where the pages get their rows."""

import json
from functools import cached_property
from typing import Any

import duckdb

from pvmart.pages.answers import Answer, Asker, call, equals, literal
from pvmart.pages.questions import ABOUT_RECORDS, QUESTIONS, RECORD_ORDER, with_explanations
from pvmart.pages.view import View
from pvmart.rows import grouped


class Source(Asker):
    """Asks the warehouse for whatever a page needs. The report has a kind that reads in bulk."""

    # Whether pages may show single reports, reviewers' words and the build's own warnings.
    is_private = True

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        super().__init__(connection)
        self.build = {row["name"]: row["value"] for row in self.rows_of("build_info")}
        self.settings = {
            name.removeprefix("setting."): json.loads(value)
            for name, value in self.build.items()
            if name.startswith("setting.")
        }
        self.is_synthetic = self.build["is_synthetic"] == "true"

    @cached_property
    def watched(self) -> set[tuple[str, str, str]]:
        return {(row["dataset"], row["drug"], row["event"]) for row in self.rows_of("watchlist")}

    @cached_property
    def files(self) -> set[str]:
        return set(self.rows_of("load_audit").table["file"].to_pylist())

    @cached_property
    def dataset_warnings(self) -> dict[str, list[str]]:
        """Those on a dataset as a whole, which name no rare value."""
        warnings = self.ask("""
            select subject, message from build_warnings
            where kind = 'reports' and subject in (select dataset from report_funnel) order by all
        """)
        return {
            name: [f"A warning for {row['message']}" for row in rows]
            for name, rows in grouped(warnings, "subject").items()
        }

    def is_watched(self, side: str, name: str) -> bool:
        return any(pair[1 if side == "drug" else 2] == name for pair in self.watched)

    def has_page(self, view: View) -> bool:
        return True

    def rows_of(self, name: str, **keys: Any) -> Answer:
        question = (QUESTIONS | ABOUT_RECORDS)[name]
        rows = f"(from {question.table} where {equals(keys)})" if keys else ""
        return self.ask(question.sql(rows), question.is_of_patients)

    def about_pair(self, name: str, view: View) -> Answer:
        """From the stored table if it has the answer, and otherwise from its macro."""
        question = QUESTIONS[name]
        pair = {"dataset": view.dataset, "drug": view.drug, "event": view.event}
        arguments = {"dataset": view.dataset, **view.restrictions}
        if name == "active_comparator_signals":
            arguments["comparator_name"] = view.versus_drug
        if tuple(pair.values()) in self.watched and sum(map(bool, arguments.values())) == 1:
            return self.rows_of(name, **pair)
        return self.ask(question.sql(call(question.macro, view.drug, view.event, **arguments)))

    def evidence(self, view: View) -> Answer:
        question = QUESTIONS["evidence"]
        return self.ask(question.sql(call(question.macro, view.drug, view.event)), True)

    def scores(self, view: View) -> Answer:
        """One pair, all of a drug's events, or all of an event's drugs."""
        return self.ask(self.scores_sql(view))

    def scores_sql(self, view: View) -> str:
        names = {"drug": view.drug, "event": view.event, "versus_drug": view.versus_drug}
        rows = call("disproportionality", **names, dataset=view.dataset, **view.restrictions)
        if view.page == "pair" or view.restrictions or view.versus_drug:
            return f"from {rows}"
        return f"from {with_explanations(rows)}\norder by ic_adjusted_lower desc, drug, event"

    def count_signals(self, view: View) -> tuple[int, int]:
        """How many of `scores` signal, and how many there are."""
        scores = self.scores(view)
        return scores.count_true("is_ic_adjusted_signal"), len(scores)

    def look_up(self, kind: str, name: str) -> Answer:
        return self.ask(f"from {call('look_up', kind, [name])}")

    def record_signals(self, view: View) -> Answer:
        """A drug's events, or an event's drugs, in health records."""
        names = (
            f"drug = {literal(view.drug)} and event_level = 'reported'"
            if view.drug
            else f"{literal(view.event)} in (event, description) and drug_level = 'reported'"
        )
        return self.ask(_RECORD_SIGNALS.replace("NAMES", names), is_of_patients=True)


_RECORD_SIGNALS = f"""
select dataset, drug, event, coalesce(description, event) as description, n_risk, n_exposed,
    expected_risk, ic_delta, ic_delta_lower, ic_delta_upper, is_ic_delta_signal
from (
    select *, 'reported' as drug_level, 'reported' as event_level from self_controlled_signals
    union all by name
    from self_controlled_group_signals
)
where NAMES and n_risk > 0
order by {RECORD_ORDER}
"""
