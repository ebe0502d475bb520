{{ config(post_hook='{{ pvmart.refuse_contrary_labels() }}') }}

with

written as (
    select
        'known effect' as kind,
        {{ clean_name('drug') }} as name,
        {{ clean_name('effect') }} as outcome,
        coalesce(event, effect) as code,
        true as is_positive
    from {{ input_table('known_effects') }}

    union all

    select
        'reference pair' as kind,
        {{ clean_name('drug') }} as name,
        -- Read codes are case-sensitive, so two that differ only in case are two outcomes.
        if(
            {{ could_be_code('outcome', "'read'") }} and outcome like '%.%',
            outcome,
            {{ clean_name('outcome') }}
        ) as outcome,
        outcome as code,
        label as is_positive
    from {{ input_table('reference_pairs') }}
),

mapped as (
    select
        written.*,
        drugs.ingredient
    from written
    inner join {{ ref('int_defined_drugs') }} as drugs on written.name = drugs.name
)

select distinct
    kind,
    -- A reference pair on a combination product stays one item.
    if(
        kind = 'reference pair'
        and min(ingredient) over (partition by name) != max(ingredient) over (partition by name),
        name,
        ingredient
    ) as drug,
    ingredient,
    outcome,
    code,
    {{ clean_name('code') }} as term,
    is_positive
from mapped
