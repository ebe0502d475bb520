with

reports as (
    select * from {{ ref('int_ehr_reports') }}
    where not is_group
),

drugs as (
    select
        report_key,
        drug_key
    from reports
)

{{ stratum_margins('reports', 'drugs', ref('int_ehr_report_events')) }}
