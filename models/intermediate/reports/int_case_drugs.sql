with

mentions as (select * from {{ ref('int_drug_mentions') }}),

ingredients as (
    select
        spelling_key,
        {{ hash_key(['dataset', 'ingredient']) }} as drug_key
    from {{ ref('int_drug_ingredients') }}
),

cases as (select * from {{ ref('int_cases') }}),

ranked as (
    select
        mentions.report_key,
        ingredients.drug_key,
        min({{ role_rank('mentions.role') }}) as role_rank
    from mentions
    inner join ingredients on mentions.spelling_key = ingredients.spelling_key
    where mentions.report_key in (select cases.report_key from cases)
    group by mentions.report_key, ingredients.drug_key
)

select
    *,
    {{ is_counted_role(role_of_rank('role_rank')) }} as is_counted
from ranked
