with

events as (
    select * from {{ ref('core_codes') }}
    where is_usual
),

usage as (
    select
        event_key,
        count(*) as n_records,
        count(distinct patient_key) as n_patients
    from {{ ref('core_clinical_events') }}
    group by event_key
)

select
    events.event,
    events.description,
    events.code,
    events.code_system,
    case
        when events.code_system = 'read' then length(split_part(events.code, '.', 1))
        when {{ is_icd('events.code_system') }}
            then length({{ code_stem('events.code', 'events.code_system') }})
    end as level,
    usage.n_records,
    usage.n_patients
from events
inner join usage on events.event_key = usage.event_key
order by events.event
