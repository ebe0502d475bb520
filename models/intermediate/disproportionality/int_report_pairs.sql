with

reports as {{ counted_reports() }},

counted_drugs as (
    select drugs.* from {{ ref('core_case_drugs') }} as drugs
    where drugs.is_counted and drugs.report_key in (select reports.report_key from reports)
),

together as ({{ count_together('counted_drugs', ref('core_case_events')) }}),

pairs as ({{ pair_counts('together', ref('int_report_margins')) }})

select * from pairs
