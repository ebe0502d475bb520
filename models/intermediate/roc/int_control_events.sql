with

controls as (
    select distinct
        kind,
        code,
        term
    from {{ ref('int_control_definitions') }}
),

events as (
    select * from {{ ref('int_counted_names') }}
    where side = 'event'
),

codings as (select * from {{ ref('int_ehr_codings') }}),

systems as (select distinct code_system from codings),

stems as (
    select
        controls.*,
        systems.code_system,
        {{ code_stem('controls.code', 'systems.code_system') }} as stem
    from controls
    cross join systems
    where {{ could_be_code('controls.code', 'systems.code_system') }}
),

-- As in the paper, a code stands for itself alone, without its ancestors or descendants.
recorded as (
    select
        stems.kind,
        stems.code,
        codings.event_key
    from stems
    inner join codings
        on stems.stem = codings.stem and stems.code_system is not distinct from codings.code_system

    union

    select
        controls.kind,
        controls.code,
        described.event_key
    from controls
    inner join {{ ref('int_ehr_events') }} as described
        on controls.term = described.description or controls.code = described.event
),

group_names as (
    select
        level,
        group_name
    from {{ ref('event_groups') }}
    union
    select
        level,
        name as group_name
    from {{ ref('int_ehr_outcomes') }}
    where level != 'reported'
),

matches as (
    select
        controls.kind,
        controls.code,
        events.dataset,
        'reported' as event_level,
        events.name as event
    from controls
    inner join events on controls.term = events.name
    where events.record_key is null

    union all

    select
        recorded.kind,
        recorded.code,
        events.dataset,
        'reported' as event_level,
        events.name as event
    from recorded
    inner join events on recorded.event_key = events.record_key

    union all

    select
        controls.kind,
        controls.code,
        priors.dataset,
        group_names.level as event_level,
        group_names.group_name as event
    from controls
    inner join group_names
        on group_names.group_name in (controls.term, controls.code)
    cross join {{ ref('ebgm_priors') }} as priors
    where controls.kind = 'reference pair'
)

-- Where a name has several meanings, a named group wins, then an event, then a vocabulary's level.
select * from matches
qualify rank() over (
        partition by kind, code, dataset
        order by event_level = 'group' desc, event_level = 'reported' desc, event_level asc
    ) = 1
