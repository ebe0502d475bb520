with

items as (select * from {{ ref('core_items') }}),

group_members as (select * from {{ ref('core_group_members') }}),

scored_members as (
    select * from group_members
    where {{ is_scored_level('level') }}
),

-- In health records, the members of an event are the ways in which it is coded.
named_items as (
    select * from items
    where dataset != {{ records_dataset() }} or side = 'drug'
),

combinations as (
    {% for names in ['core_drug_names', 'core_typed_drugs'] %}
        select
            combination,
            ingredient
        from {{ ref(names) }}
        where combination != ingredient
        {{ 'union' if not loop.last }}
    {% endfor %}
),

sized_combinations as (
    select
        *,
        count(*) over (partition by combination) as n_needed
    from combinations
),

codings as ({{ codings() }}),

-- An ICD category has three characters, or four among ICD-9's external causes.
ancestry as (
    select
        *,
        if(code_system = 'icd9' and stem like 'E%', 4, 3) as category_length
    from ({{ with_ancestors('codings') }}) as ancestors
    where event_key is not null and {{ var('roll_up_codes') | as_bool | lower }}
),

coded as (
    select
        'reported' as level,
        event as name,
        code_key
    from {{ ref('core_codes') }}
    where event is not null

    union

    select
        level,
        group_name as name,
        code_key
    from ({{ recorded_members('scored_members') }}) as recorded

    union

    select
        concat(code_system, ' ', n) as level,
        case
            when code_system = 'read' then rpad(ancestor, 5, '.')
            when n = category_length then ancestor
            else concat(left(ancestor, category_length), '.', substr(ancestor, category_length + 1))
        end as name,
        code_key
    from ancestry
    qualify
        case
            when code_system = 'read' then n < 5
            when n > category_length
                then max(length(stem)) over (partition by code_system, ancestor) > n
            else n = category_length
        end
),

members as (
    select
        dataset,
        side,
        level,
        name,
        concept_key as member_key,
        1 as n_needed
    from named_items

    union all

    select distinct
        named_items.dataset,
        named_items.side,
        group_members.level,
        group_members.group_name as name,
        named_items.concept_key as member_key,
        1 as n_needed
    from named_items
    inner join group_members
        on named_items.side = group_members.side and named_items.name = group_members.name
    where (group_members.side = 'drug' or group_members.code_system is null)
        and (
            named_items.dataset != {{ records_dataset() }}
            or {{ is_scored_level('group_members.level') }}
        )

    union all

    select
        items.dataset,
        items.side,
        'combination' as level,
        combinations.combination as name,
        items.concept_key as member_key,
        combinations.n_needed
    from items
    inner join sized_combinations as combinations on items.name = combinations.ingredient
    where items.side = 'drug' and items.dataset != {{ records_dataset() }}
    qualify
        count(*) over (partition by items.dataset, combinations.combination) = combinations.n_needed

    union all

    select
        {{ records_dataset() }} as dataset,
        'event' as side,
        level,
        name,
        code_key as member_key,
        1 as n_needed
    from coded
),

all_members as (
    select
        *,
        cast(null as string) as product,
        cast(null as string) as route
    from members
    union all
    select * from ({{ narrowed_members('group_members') }}) as narrowed
)

select
    dataset,
    side,
    level,
    name,
    {{ concept_key('dataset', 'side', 'name', 'level') }} as concept_key,
    member_key,
    cast(n_needed as int) as n_needed,
    product,
    route
from all_members
