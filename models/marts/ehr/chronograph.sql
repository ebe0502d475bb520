{{ config(materialized='revertible_view') }}

with

drugs as {{ record_concepts('drug') }},

events as (
    select * from {{ record_concepts('event') }} as events
    where level in ('reported', 'group')
),

starters as ({{ starters_by_month() }}),

-- Every drug, event and month would be too many rows to store. Both halves carry the names, so that
-- a query for one pair reads only that pair's records.
halves as (
    select
        {{ name_columns() }},
        starters.month,
        starters.n_starters,
        starters.n_starters * coalesce(shares.share, 0) as expected,
        cast(null as bigint) as patient_key
    from starters
    inner join drugs on starters.drug_key = drugs.concept_key
    cross join events
    left join {{ ref('int_chronograph_shares') }} as shares
        on events.concept_key = shares.event_key and starters.month = shares.month

    union all

    select
        {{ name_columns() }},
        {{ month_of_day('cases.day') }} as month,
        null as n_starters,
        null as expected,
        cases.patient_key
    from {{ starter_events() }} as cases
    inner join drugs on cases.drug_key = drugs.concept_key
    inner join events on cases.event_key = events.concept_key
    where abs(cases.day) <= {{ 30 * whole_number_var('chronograph_months', 1, 120) }}
),

months as (
    select
        drug,
        event,
        drug_level,
        event_level,
        description,
        month,
        max(n_starters) as n_starters,
        count(distinct patient_key) as observed,
        max(expected) as expected
    from halves
    group by drug, event, drug_level, event_level, description, month
)

select
    *,
    {{ log2_shrunk_ratio('observed', 'expected') }} as ic
from months
