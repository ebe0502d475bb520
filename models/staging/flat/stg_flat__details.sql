{%- set report = {'dataset': 'dataset', 'report_key': hash_key(['dataset', 'report_id'])} -%}
{%- set drug = dict(report, name='drug', role="coalesce(role, 'PS')") -%}

select {{ detail('drug', **drug) }}
from {{ source('reports', 'flat_reports') }}

union all

select {{ detail('drug use', route='route', dose='dose', form='form', **drug) }}
from {{ source('reports', 'flat_reports') }}
where coalesce(route, dose, form) is not null

{% for column in ['route', 'dose', 'form'] %}
    union all

    select {{ detail('attribute', covariate=quote_text(column), value=column, **report) }}
    from {{ source('reports', 'flat_reports') }}
    where {{ column }} is not null
{% endfor %}

union all

select {{ detail('event', name='event', **report) }}
from {{ source('reports', 'flat_reports') }}

union all

select {{ detail('attribute', covariate='column_name', value='value', **report) }}
from {{ source('reports', 'flat_reports_extras') }}
