{%- set report = {'dataset': 'dataset', 'report_key': hash_key(['dataset', 'report_id'])} -%}

select {{ detail('drug', name='drug', role="coalesce(role, 'PS')", **report) }}
from {{ source('reports', 'flat_reports') }}

union all

select {{ detail('event', name='event', **report) }}
from {{ source('reports', 'flat_reports') }}

union all

select {{ detail('attribute', covariate='column_name', value='value', **report) }}
from {{ source('reports', 'flat_reports_extras') }}
