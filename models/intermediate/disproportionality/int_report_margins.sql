with

counted_drugs as (
    select * from {{ ref('core_case_drugs') }}
    where is_counted
)

{{ stratum_margins(counted_reports(), 'counted_drugs', ref('core_case_events')) }}
