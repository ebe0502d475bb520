{{ config(materialized='revertible_view') }}

{%- set details %}
    select
        reports.report_key,
        reports.dataset,
        reports.report_id,
        {% for name, value in column_covariates('reports').items() %}
            {{ value }} as {{ name }},
        {% endfor %}
        countries.continent,
        reports.age,
        cast(floor(reports.age) as int) as whole_age
    from {{ counted_reports() }} as reports
    left join {{ ref('countries') }} as countries on reports.country = countries.country
{%- endset %}

-- As a CTE, the details of every report would be held in memory.
with recorded as (
    select
        {% for covariate in standard_covariates() %}
            count({{ covariate }}) > 0 as records_{{ covariate }},
        {% endfor %}
        dataset
    from ({{ details }}) as details
    group by dataset
)

select
    {% for covariate in standard_covariates() %}
        recorded.records_{{ covariate }},
    {% endfor %}
    details.*
from ({{ details }}) as details
inner join recorded on details.dataset = recorded.dataset
