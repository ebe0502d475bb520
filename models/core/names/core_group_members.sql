with

listed as (select * from {{ ref('stg_definitions__groups') }}),

typed_drugs as (select * from {{ ref('core_typed_drugs') }}),

classes as (
    select distinct
        covariate,
        value,
        spelling_key
    from ({{ source_details('class', with_strays=true) }}) as details
    where value is not null
),

members as (
    select
        listed.side,
        listed.level,
        listed.group_name,
        coalesce(typed_drugs.ingredient, {{ clean_name('listed.member') }}) as name,
        listed.member as code,
        listed.code_system,
        listed.is_own
    from listed
    left join typed_drugs on listed.drug_name = typed_drugs.name
    -- ATC's `codeine and paracetamol` is an opioid, but paracetamol is not.
    where coalesce(typed_drugs.ingredient in (typed_drugs.combination, typed_drugs.name), true)

    union

    select
        'event' as side,
        level,
        {{ clean_name('group_name') }} as group_name,
        {{ clean_name('term') }} as name,
        term as code,
        null as code_system,
        false as is_own
    from {{ ref('stg_vocabularies__meddra') }}

    union

    select
        'drug' as side,
        classes.covariate as level,
        lower(classes.value) as group_name,
        drugs.ingredient as name,
        drugs.ingredient as code,
        null as code_system,
        false as is_own
    from classes
    inner join {{ ref('core_drug_names') }} as drugs on classes.spelling_key = drugs.spelling_key
),

reported_events as (
    select distinct name from {{ ref('core_spellings') }}
    where side = 'event'
)

select * from members

union

-- A member also stands for the event that it counts as, however the reports write that.
select
    members.side,
    members.level,
    members.group_name,
    reported_events.name,
    members.code,
    members.code_system,
    members.is_own
from members
left join {{ ref('stg_definitions__event_names') }} as renamed
    on {{ plain_term('members.name') }} = renamed.term
inner join reported_events
    on {{ plain_term('coalesce(renamed.event, members.name)') }}
    = {{ plain_term('reported_events.name') }}
where members.side = 'event' and members.code_system is null
    -- MedDRA's own groups already hold each current term.
    and (
        members.level = 'group' or coalesce(renamed.term = {{ plain_term('renamed.event') }}, true)
    )
