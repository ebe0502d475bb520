{{ config(materialized='view') }}

with

countries as (select * from {{ ref('countries') }})

{% for column in ['country', 'alpha_3', 'country_name'] %}
    select
        upper({{ column }}) as spelling,
        country
    from countries
    where {{ column }} is not null
    union
{% endfor %}
select
    spelling,
    country
from {{ ref('country_spellings') }}
