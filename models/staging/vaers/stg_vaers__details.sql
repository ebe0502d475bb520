{%- set report = {'dataset': "'vaers'", 'report_key': '-vaers_id'} -%}

select {{ detail('drug', name='vax_name', role="'PS'", **report) }}
from {{ source('vaers', 'vax') }}

union all

select
    {{ detail('class', name='vax_name', covariate="'vaccine type'", value='vax_type', **report) }}
from {{ source('vaers', 'vax') }}

{% for position in range(1, 6) %}
    union all

    select {{ detail('event', name='symptom' ~ position, **report) }}
    from {{ source('vaers', 'symptoms') }}
    where symptom{{ position }} is not null
{% endfor %}
