with

candidates as (
    select
        scores.dataset,
        scores.drug_key,
        scores.event_key,
        scores.n_both,
        scores.expected_adjusted,
        -- In order of name, so that ties fall the same way on every engine.
        row_number() over (order by scores.dataset, events.name, drugs.name) as place
    from {{ ref('int_pair_scores') }} as scores
    inner join {{ ref('core_items') }} as drugs on scores.drug_key = drugs.concept_key
    inner join {{ ref('core_items') }} as events on scores.event_key = events.concept_key
    where scores.ic_adjusted_lower > {{ var('ic_threshold') | float }}
        and drugs.dataset != {{ records_dataset() }}
),

suspects as (
    select
        drugs.report_key,
        drugs.drug_key
    from {{ ref('core_case_drugs') }} as drugs
    where drugs.is_counted
        and drugs.drug_key in (select candidates.drug_key from candidates)
        and drugs.report_key in (select reports.report_key from {{ counted_reports() }} as reports)
),

-- Without `coalesce` this is a join, and DuckDB may hold every report's pairs in memory for it.
claims as (
    select
        suspects.report_key,
        suspects.drug_key,
        events.event_key
    from suspects
    inner join {{ ref('core_case_events') }} as events on suspects.report_key = events.report_key
    where coalesce({{ hash_key(['suspects.drug_key', 'events.event_key']) }} in (
            select {{ hash_key(['candidates.drug_key', 'candidates.event_key']) }} as pair_key
            from candidates
        ), false)
),

-- Keys are hashes and each is on a report once, so their XOR identifies the set.
contested as (
    select
        report_key,
        event_key,
        bit_xor(drug_key) as drug_set
    from claims
    group by report_key, event_key
    having count(*) > 1
),

-- Reports on which the same drugs signal for an event are shared alike, so one stands for them all.
contests as (
    select
        event_key,
        min(report_key) as report_key,
        count(*) as n_reports
    from contested
    group by event_key, drug_set
),

-- Reading `claims` again would keep all of it in memory.
contestants as (
    select
        drugs.drug_key,
        contests.event_key,
        contests.n_reports,
        {{ hash_key(['contests.report_key', 'contests.event_key']) }} as contest_key
    from contests
    inner join {{ ref('core_case_drugs') }} as drugs on contests.report_key = drugs.report_key
    where drugs.is_counted
)

select
    candidates.*,
    contestants.contest_key,
    contestants.n_reports
from candidates
left join contestants
    on candidates.drug_key = contestants.drug_key and candidates.event_key = contestants.event_key
