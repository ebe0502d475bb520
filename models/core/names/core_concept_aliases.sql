{#- How many names of each kind are offered in place of an unknown one. -#}
{%- set n_suggested = 20000 -%}

with

concepts as (
    select * from {{ ref('core_concepts') }}
    where is_scored or level in {{ on_demand_levels() }}
),

group_members as (select * from {{ ref('core_group_members') }}),

named_groups as (
    select distinct
        side,
        group_name
    from group_members
    where level = 'group'
),

typed_drugs as (select * from {{ ref('core_typed_drugs') }}),

votes as (
    select
        name,
        combination,
        ingredient,
        sum(n_rows) as n_rows
    from {{ ref('core_drug_names') }}
    where name != combination and name not in (select typed_drugs.name from typed_drugs)
    group by name, combination, ingredient
),

-- A name that the vocabularies cannot read means what most of its rows say that it contains.
readings as (
    select
        name,
        combination,
        ingredient
    from typed_drugs
    union all
    select
        name,
        combination,
        ingredient
    from votes
    qualify rank() over (partition by name order by n_rows desc, combination asc) = 1
),

product_rows as (
    select
        dataset,
        product,
        combination,
        sum(n_rows) as n_rows
    from {{ ref('core_drug_names') }}
    where product is not null
    group by dataset, product, combination
),

-- A brand that only the data knows. VAERS's `anthrax (biothrax)` is also an anthrax vaccine.
by_product as (
    select
        dataset,
        product as alias,
        combination
    from product_rows
    qualify
        dataset = 'vaers'
        or rank() over (partition by dataset, product order by n_rows desc, combination asc) = 1

    union

    select
        dataset,
        split_part(name, ' (', 1) || ' vaccine' as alias,
        combination
    from {{ ref('core_drug_names') }}
    where dataset = 'vaers'
),

-- In a dataset, the first of these to know a name decides. A code answers to its description.
candidates as (
    select
        concept_key,
        label as alias,
        label,
        1 as preference
    from concepts

    union all

    select
        concepts.concept_key,
        concepts.description || if(named_groups.side is null, '', ' [reported]') as alias,
        concepts.description || if(named_groups.side is null, '', ' [reported]') as label,
        2 as preference
    from concepts
    left join named_groups
        on concepts.description = named_groups.group_name and named_groups.side = 'event'
    where concepts.level = 'reported' and concepts.description != concepts.name

    union all

    -- MedDRA writes haemorrhage where OMOP writes hemorrhage.
    select distinct
        recorded.concept_key,
        reported.label as alias,
        reported.label,
        2 as preference
    from concepts as recorded
    inner join concepts as reported
        on {{ either_spelling('coalesce(recorded.description, recorded.name)') }}
        = {{ either_spelling('reported.label') }}
    where recorded.side = 'event' and recorded.level = 'reported'
        and recorded.dataset = {{ records_dataset() }}
        and reported.side = 'event' and reported.level = 'reported'
        and reported.dataset != {{ records_dataset() }}
        and coalesce(recorded.description, recorded.name) != reported.label

    union all

    select
        concept_key,
        name || ' [' || level || ']' as alias,
        label,
        3 as preference
    from concepts
    where name = label and (side = 'event' or level != 'reported')

    -- Health records are scored by ingredient, so there a combination is each of its own.
    {% for column, test in [('combination', '!='), ('ingredient', '=')] %}
        union all

        select distinct
            concepts.concept_key,
            readings.name as alias,
            concepts.label,
            3 as preference
        from readings
        inner join concepts on readings.{{ column }} = concepts.name
        where concepts.side = 'drug' and concepts.level in ('reported', 'combination')
            and concepts.dataset {{ test }} {{ records_dataset() }}
            and readings.name not in (
                select named_groups.group_name from named_groups
                where named_groups.side = 'drug'
            )
    {% endfor %}

    union all

    -- `Voltaren [topical]` is all topical diclofenac, as Voltaren alone is all diclofenac.
    select distinct
        concepts.concept_key,
        concat(readings.name, substr(concepts.name, length(readings.combination) + 1)) as alias,
        concepts.label,
        3 as preference
    from readings
    inner join concepts on readings.combination = split_part(concepts.name, ' [', 1)
    where concepts.level = 'product' and concepts.name not like '% [product]%'

    union all

    select distinct
        concepts.concept_key,
        coalesce(renamed.term, {{ plain_term('concepts.name') }}) as alias,
        concepts.label,
        4 as preference
    from concepts
    left join {{ ref('stg_definitions__event_names') }} as renamed
        on {{ plain_term('concepts.name') }} = {{ plain_term('renamed.event') }}
    where concepts.side = 'event' and concepts.level = 'reported'
        and concepts.dataset != {{ records_dataset() }}

    union all

    select distinct
        concepts.concept_key,
        by_product.alias,
        concepts.label,
        4 as preference
    from by_product
    inner join concepts
        on by_product.dataset = concepts.dataset and by_product.combination = concepts.name
    where concepts.side = 'drug' and concepts.level in ('reported', 'combination')
),

common as (
    select concept_key from concepts
    where not is_rolled_up and level not in {{ on_demand_levels() }}
    qualify
        row_number() over (
            partition by side order by n_rows desc nulls first, name asc, dataset asc
        ) <= {{ n_suggested }}
),

in_datasets as (
    select
        concepts.dataset,
        concepts.side,
        candidates.alias,
        candidates.label,
        concepts.level,
        concepts.concept_key,
        candidates.preference = 1 and concepts.dataset = {{ records_dataset() }}
        and concepts.side = 'event' and length(concepts.name) = 5
        and coalesce(concepts.description, '') != concepts.name as is_code,
        concepts.is_rolled_up,
        candidates.preference < 3
        and concepts.concept_key in (select common.concept_key from common) as is_suggested
    from candidates
    inner join concepts on candidates.concept_key = concepts.concept_key
    qualify
        rank() over (
            partition by concepts.dataset, concepts.side, candidates.alias
            order by candidates.preference
        ) = 1
),

-- Names that are valid whether or not any dataset has them, and covariates' other spellings.
valid as (
    select
        'drug' as side,
        name as alias,
        ingredient as label,
        'reported' as level
    from typed_drugs

    union

    select
        side,
        group_name as alias,
        group_name as label,
        level
    from group_members
    where {{ is_scored_level('level') }}

    union

    select
        side,
        name as alias,
        name as label,
        'reported' as level
    from group_members
    where side = 'event'

    union

    select
        {{ group_covariate('side', 'level') }} as side,
        group_name as alias,
        group_name as label,
        null as level
    from group_members

    union

    select
        covariate as side,
        lower(spelling) as alias,
        value as label,
        null as level
    from ({{ covariate_spellings() }}) as spellings
)

select * from in_datasets

union all

select
    null as dataset,
    side,
    alias,
    label,
    level,
    null as concept_key,
    false as is_code,
    false as is_rolled_up,
    coalesce(level = 'group', false) as is_suggested
from valid
