with

controls as (
    select distinct
        kind,
        code,
        cast(null as string) as code_system
    from {{ ref('stg_definitions__controls') }}
),

names as (
    select distinct
        'event' as side,
        code as typed
    from controls
),

meanings as ({{ meanings_of('names', with_rolled_up_codes=true) }}),

-- As in the paper, a code stands for itself alone, without its ancestors or descendants.
concepts as (
    select
        controls.kind,
        controls.code,
        meanings.level,
        meanings.concept_key
    from controls
    inner join meanings on controls.code = meanings.typed
    where meanings.concept_key is not null
        and (controls.kind = 'reference pair' or not meanings.is_rolled_up)
    union
    select
        kind,
        code,
        'reported' as level,
        event_key as concept_key
    from ({{ match_codes('controls', with_descendants=false) }}) as matches
    where event_key is not null
),

preferred as (
    select
        concepts.*,
        described.dataset
    from concepts
    inner join {{ ref('core_concepts') }} as described
        on concepts.concept_key = described.concept_key
    qualify
        rank() over (
            partition by concepts.kind, concepts.code, described.dataset
            order by {{ level_rank('concepts.level') }}
        ) = 1
),

-- A known effect is ranked among single events, so a group stands for its members.
events as (
    select
        kind,
        code,
        dataset,
        level,
        concept_key as event_key
    from preferred
    where kind = 'reference pair' or level = 'reported'
    union
    select
        preferred.kind,
        preferred.code,
        preferred.dataset,
        'reported' as level,
        coalesce(codes.event_key, members.member_key) as event_key
    from preferred
    inner join {{ ref('core_concept_members') }} as members
        on preferred.concept_key = members.concept_key
    left join {{ ref('core_codes') }} as codes on members.member_key = codes.code_key
    where preferred.kind = 'known effect'
),

counted as ({{ counted_items('event', with_groups=true) }})

select
    events.kind,
    events.code,
    counted.dataset,
    events.event_key
from events
inner join counted on events.event_key = counted.item_key
