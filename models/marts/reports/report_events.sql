{{ config(materialized='view') }}

select
    cases.dataset,
    cases.report_id,
    events.event
from {{ ref('int_case_events') }} as case_events
inner join {{ ref('int_counted_reports') }} as counted
    on case_events.report_key = counted.report_key
inner join {{ ref('int_cases') }} as cases on case_events.report_key = cases.report_key
inner join {{ ref('int_events') }} as events on case_events.event_key = events.event_key
