{{ config(materialized='view') }}

with

ids as (
    select value from {{ ref('stg_studies') }}
    where covariate in ('report_id', 'case_id', 'report or case id')
),

named_cases as (
    {% for column in ['report_id', 'case_id'] %}
        select
            dataset,
            '{{ column }}' as covariate,
            {{ column }} as value,
            report_key
        from {{ ref('int_cases') }}
        where {{ column }} in (select ids.value from ids)
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    named_cases.dataset,
    named_cases.covariate,
    named_cases.value,
    reports.report_number
from named_cases
left join {{ ref('int_numbered_reports') }} as reports
    on named_cases.report_key = reports.report_key
