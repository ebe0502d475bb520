"""The report's rows: each table is read once and whole, less what must not be shared."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import Any

import duckdb
import pyarrow as pa

from pvmart.pages.answers import Answer, equals, literal
from pvmart.pages.questions import ABOUT_RECORDS, QUESTIONS, Question, with_explanations
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.report.privacy import shareable
from pvmart.rows import grouped

SHOWN_PER_NAME = 25
_STORED_SCORES = """(
    select *, 'reported' as drug_level, 'reported' as event_level from signals
    union all by name
    from group_signals
)"""
# A group wins over a term of its name.
_OF_WATCHED = f"""
    select * exclude (description, risk_per_1000) from {_STORED_SCORES}
    where not starts_with(dataset, 'ehr_') and OTHER_level = 'reported'
        and (dataset, SIDE) in (select (dataset, SIDE) from watchlist)
    qualify rank() over (partition by dataset, SIDE order by SIDE_level != 'group') = 1
"""
_ONLY_IN_THE_REPORT = {
    "watched_scores": Question(
        "Every measure for each watched pair in reports.",
        f"""(
    select overall.* exclude (covariate, value), evidence.expected as expected_adjusted,
        estimate as ic_adjusted, estimate_lower as ic_adjusted_lower,
        estimate_upper as ic_adjusted_upper, verdict = 'signal' as is_ic_adjusted_signal,
        ebgm, ebgm_lower, ebgm_upper, is_ebgm_signal
    from signal_subgroups as overall
    inner join (select *, outcome as event from evidence) as evidence using (dataset, drug, event)
    left join (
        select distinct dataset, drug, event, n_both, n_drug, n_event,
            ebgm, ebgm_lower, ebgm_upper, is_ebgm_signal
        from {_STORED_SCORES} semi join watchlist using (dataset, drug, event)
    ) using (dataset, drug, event, n_both, n_drug, n_event)
    where covariate = 'all'
)""",
    ),
    **{
        f"watched_{side}_signals": Question(
            f"The {SHOWN_PER_NAME} strongest {other}s of each watched {side}.",
            f"({_OF_WATCHED.replace('SIDE', side).replace('OTHER', other)})",
            f"""select *, count(*) filter (is_ic_adjusted_signal) over own as n_signals,
    count(*) over own as n_scored
from {with_explanations("ROWS")}
window own as (partition by dataset, {side})
qualify row_number() over (own order by ic_adjusted_lower desc, {other}) <= {SHOWN_PER_NAME}
order by dataset, {side}, ic_adjusted_lower desc, {other}""",
        )
        for side, other in [("drug", "event"), ("event", "drug")]
    },
    "group_members": Question(
        "The members of each watched group. The shipped groups are model-labelled.",
        """(
    select distinct 'drug' as kind, group_name, drug as member, null as code_system
    from drug_groups where group_name in (
        select drug from watchlist union select comparator from active_comparator_signals
    )
    union
    select 'event', group_name, code, code_system from event_groups
    where group_name in (select event from watchlist)
)""",
    ),
    "watched_names": Question(
        "What each watched name means in each dataset.",
        """(
    from look_up('drug', (select list(distinct drug) from watchlist))
    union all
    from look_up('event', (select list(distinct event) from watchlist))
)""",
        "from ROWS order by side, typed, starts_with(dataset, 'ehr_'), n_rows desc, dataset",
    ),
}
TABLES = QUESTIONS | _ONLY_IN_THE_REPORT


class Stored(Source):
    is_private = False

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.tables: dict[str, Answer] = {}
        self._places = cache(self._find_places)
        super().__init__(connection)
        self.tables |= {
            name: self.ask(question.sql(shareable(name)), question.is_of_patients)
            for name, question in TABLES.items()
        }
        self.tables |= {name: self._in_records(name) for name in ABOUT_RECORDS}
        for name, answer in self.tables.items():
            answer.name = name

    def rows_of(self, name: str, **keys: Any) -> Answer:
        if name not in self.tables:
            return super().rows_of(name, **keys)
        whole, question = self.tables[name], (TABLES | ABOUT_RECORDS)[name]
        if not (keys and whole):
            return replace(whole, sql=question.sql())
        places = pa.array(self._places(name, tuple(keys)).get(tuple(keys.values()), []), pa.int64())
        sql = question.sql(f"(from {question.table} where {equals(keys)})")
        return Answer(sql, lambda: whole.table.take(places), whole.is_of_patients, name)

    def _find_places(self, name: str, columns: tuple[str, ...]) -> dict[tuple, list[int]]:
        answer, places = self.tables[name], defaultdict(list)
        # Taking rows from many chunks joins them each time.
        answer.table = answer.table.combine_chunks()
        for place, key in enumerate(
            zip(*(answer.table[column].to_pylist() for column in columns), strict=True)
        ):
            places[key].append(place)
        return places

    def _in_records(self, name: str) -> Answer:
        question = ABOUT_RECORDS[name]
        found = [
            row
            for row in self.tables["evidence"]
            if row["source"] == "health records" and row["n_exposed"] != 0 and row["matched_as"]
        ]
        answers = []
        for (dataset, drug), rows in grouped(found, "dataset", "drug").items():
            events = ", ".join(literal(row["matched_as"]) for row in rows)
            keys = {"drug": drug} | ({} if name == "chronograph" else {"dataset": dataset})
            answers.append(
                self.ask(
                    question.sql(f"(from {name} where {equals(keys)} and event in ({events}))")
                )
            )
        tables = [answer.table for answer in answers] or [pa.table({})]
        return Answer(question.sql(), lambda: pa.concat_tables(tables), is_of_patients=True)

    def has_page(self, view: View) -> bool:
        names = {side: getattr(view, side) for side in ("drug", "event") if getattr(view, side)}
        return bool(self.rows_of("watchlist", dataset=view.dataset, **names))

    def look_up(self, kind: str, name: str) -> Answer:
        return self.rows_of("watched_names", side=kind, typed=name)

    def evidence(self, view: View) -> Answer:
        return self.rows_of("evidence", drug=view.drug, outcome=view.event)

    def scores(self, view: View) -> Answer:
        names = {side: name for side, name in [("drug", view.drug), ("event", view.event)] if name}
        table = "watched_scores" if view.page == "pair" else f"watched_{view.page}_signals"
        stored = self.rows_of(table, dataset=view.dataset, **names)
        # Nothing is stored for a combination or a product alone.
        return replace(stored, sql=self.scores_sql(view)) if stored else super().scores(view)

    def count_signals(self, view: View) -> tuple[int, int]:
        row = self.scores(view).first
        return (
            (row["n_signals"], row["n_scored"])
            if "n_scored" in row
            else super().count_signals(view)
        )
