with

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

defined as (select * from {{ ref('int_defined_drugs') }})

select
    side,
    label as name,
    label as ingredient
from {{ ref('int_name_sets') }}
{% for side in ['drug', 'event'] %}
    union
    select
        '{{ side }}' as side,
        group_name as name,
        group_name as ingredient
    from {{ ref(side ~ '_groups') }}
{% endfor %}
union
select
    'drug' as side,
    name,
    ingredient
from brands
where name not in (select defined.name from defined)
union
select
    'drug' as side,
    name,
    ingredient
from defined
