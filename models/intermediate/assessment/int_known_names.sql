with

labels as (
    select
        side,
        label
    from {{ ref('int_name_sets') }}
    union
    select
        side,
        label
    from {{ ref('int_record_sets') }}
    union
    select
        kind as side,
        group_name as label
    from {{ ref('int_group_members') }}
    union
    select
        'drug' as side,
        drug as label
    from {{ ref('int_note_cases') }}
),

votes as (
    select
        name,
        ingredient,
        sum(n_rows) as n_rows
    from {{ ref('int_drug_ingredients') }}
    group by name, ingredient
),

-- Reporters disagree on what a brand contains, so keep only what most of them say.
brands as (
    select * from votes
    qualify 2 * n_rows > max(n_rows) over (partition by name)
),

aliases as (
    {% for source in ['brands', ref('int_ehr_drug_ingredients'), ref('int_defined_drugs')] %}
        select
            name,
            ingredient
        from {{ source }}
        {{ 'union' if not loop.last }}
    {% endfor %}
)

select
    side,
    label as name,
    label as ingredient
from labels
union
select
    labels.side,
    aliases.name,
    aliases.ingredient
from aliases
inner join labels on aliases.ingredient = labels.label and labels.side = 'drug'
