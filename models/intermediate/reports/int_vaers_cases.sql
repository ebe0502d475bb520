{{ config(materialized='view') }}

-- Follow-ups share the first report's id. An outcome on any of them is the case's outcome.
select
    report_key,
    min(report_id) as report_id,
    count(*) as n_versions,
    min(received_date) as received_date,
    {% for column in ['vaccination_date', 'event_date', 'age', 'sex', 'country'] %}
        min_by({{ column }}, coalesce(report_order, 1))
        filter (where {{ column }} is not null) as {{ column }},
    {% endfor %}
    bool_or(is_serious) as is_serious,
    bool_or(is_fatal) as is_fatal,
    bool_or(is_life_threatening) as is_life_threatening,
    bool_or(is_hospitalized) as is_hospitalized,
    bool_or(is_disabling) as is_disabling
from {{ ref('stg_vaers__reports') }}
group by report_key
