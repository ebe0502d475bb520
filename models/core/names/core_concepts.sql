{%- set named_levels = concept_levels() + ['combination', 'product'] -%}

with

concepts as (
    select distinct
        dataset,
        side,
        level,
        name,
        concept_key,
        level not in (
            {% for level in named_levels %}
                '{{ level }}'{{ ',' if not loop.last }}
            {% endfor %}
        ) as is_rolled_up
    from {{ ref('core_concept_members') }}
),

-- A rolled-up code has the description of any record with that very code, or else ICD's own.
descriptions as (
    select
        code_system,
        {{ code_stem('code', 'code_system') }} as stem,
        min(description) as description
    from {{ ref('core_codes') }}
    where is_usual
    group by all
),

-- A group keeps its name even in a dataset that has none of its members.
claims as (
    select
        side,
        name,
        min(level_rank) as level_rank
    from (
        select
            side,
            name,
            {{ level_rank('level') }} as level_rank
        from concepts
        where {{ is_scored_level('level') }}
        union all
        select
            side,
            group_name as name,
            {{ level_rank('level') }} as level_rank
        from {{ ref('core_group_members') }}
        where level = 'group'
    ) as ranks
    group by side, name
)

select
    concepts.dataset,
    concepts.side,
    concepts.level,
    concepts.name,
    concepts.concept_key,
    if(
        {{ level_rank('concepts.level') }} > claims.level_rank,
        concepts.name || ' [' || concepts.level || ']',
        concepts.name
    ) as label,
    coalesce(items.description, descriptions.description, icd.description) as description,
    items.n_rows,
    {{ is_scored_level('concepts.level') }} or concepts.is_rolled_up as is_scored,
    concepts.is_rolled_up
from concepts
left join claims on concepts.side = claims.side and concepts.name = claims.name
left join {{ ref('core_items') }} as items on concepts.concept_key = items.concept_key
left join descriptions
    on concepts.is_rolled_up
    and split_part(concepts.level, ' ', 1) = descriptions.code_system
    and replace(concepts.name, '.', '') = descriptions.stem
left join {{ icd_descriptions() }} as icd
    on concepts.is_rolled_up
    and split_part(concepts.level, ' ', 1) = icd.code_system
    and replace(concepts.name, '.', '') = icd.stem
