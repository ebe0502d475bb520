with

events as (select * from {{ ref('int_ehr_events') }}),

event_groups as (
    select distinct
        group_key,
        level,
        group_name
    from {{ ref('int_ehr_event_groups') }}
),

descriptions as (
    select
        code_system,
        {{ code_stem('code', 'code_system') }} as stem,
        min(description) as description
    from events
    group by all
)

select
    event_key,
    'reported' as level,
    event as name,
    description
from events

union all

-- A rolled-up code has a description only if some record uses that very code.
select
    event_groups.group_key as event_key,
    event_groups.level,
    event_groups.group_name as name,
    descriptions.description
from event_groups
left join descriptions
    on split_part(event_groups.level, ' ', 1) = descriptions.code_system
    and replace(event_groups.group_name, '.', '') = descriptions.stem
