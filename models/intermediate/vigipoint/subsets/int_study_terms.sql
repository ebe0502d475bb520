{{ config(materialized='view') }}

with

countries as (select * from {{ ref('int_country_spellings') }}),

event_groups as (select * from {{ ref('event_groups') }}),

asked as (
    select
        covariate,
        value,
        {{ clean_name('value') }} as name
    from {{ ref('stg_studies') }}
),

-- MedDRA has renamed the group since the paper.
meddra_errors as (
    select event from event_groups
    where level = 'hlgt'
        and group_name like 'medication errors%'
        and event not in ('overdose', 'intentional overdose')
)

select
    'country' as covariate,
    lower(spelling) as name,
    country as value
from countries
where country is not null

union

select
    'sex' as covariate,
    name,
    {{ standard_sex('name') }} as value
from asked
where covariate = 'sex' and {{ standard_sex('name') }} in ('F', 'M')

union

select
    'drug' as covariate,
    name,
    ingredient as value
from {{ ref('int_defined_drugs') }}
where source != 'as written'

{% for covariate, column, relation in [
    ('continent', 'continent', 'countries'), ('age_group', 'age_group', 'age_groups'),
    ('event', 'event', 'event_groups'), ('event', 'event', 'medication_error_terms')
] %}
    union

    select
        '{{ covariate }}' as covariate,
        lower({{ column }}) as name,
        {{ column }} as value
    from {{ ref(relation) }}
    where {{ column }} is not null
{% endfor %}

{% for item in ['drug', 'event'] %}
    union

    select
        {{ group_covariate(item, 'level') }} as covariate,
        group_name as name,
        group_name as value
    from {{ ref(item ~ '_groups') }}
{% endfor %}

union

select
    'medication error' as covariate,
    event as name,
    event as value
from meddra_errors

union

select
    'medication error' as covariate,
    event as name,
    event as value
from {{ ref('medication_error_terms') }}
where not exists (select 1 from meddra_errors)
