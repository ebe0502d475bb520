{{ config(materialized='revertible_view') }}

select
    reports.dataset,
    reports.report_id,
    events.name as event
from {{ ref('core_case_events') }} as case_events
inner join {{ counted_reports() }} as reports on case_events.report_key = reports.report_key
inner join {{ ref('core_items') }} as events on case_events.event_key = events.concept_key
