with

counted_drugs as (
    select * from {{ ref('int_case_drugs') }}
    where is_counted
)

{{ stratum_margins(ref('int_counted_reports'), 'counted_drugs', ref('int_case_events')) }}
