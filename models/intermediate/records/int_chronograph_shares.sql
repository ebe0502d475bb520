{%- set days = 30 * whole_number_var('chronograph_months', 1, 120) -%}

with

outcomes as (
    select * from {{ record_concepts('event') }} as events
    where level in ('reported', 'group')
),

cases as (
    select distinct
        events.patient_key,
        events.drug_key,
        events.event_key,
        {{ month_of_day('events.day') }} as month
    from {{ starter_events() }} as events
    where not events.is_drug_group and events.day between -{{ days }} and {{ days }}
        and events.event_key in (select outcomes.concept_key from outcomes)
),

starters as (
    select
        month,
        sum(n_starters) as n_starters
    from ({{ starters_by_month() }}) as by_drug
    where not is_group
    group by month
)

select
    cases.event_key,
    cases.month,
    cast(count(*) as double) / min(starters.n_starters) as share
from cases
inner join starters on cases.month = starters.month
group by cases.event_key, cases.month
order by cases.event_key
