with

-- These are far fewer than the cases that count.
excluded as (
    select report_key from {{ ref('core_cases') }}
    where exclusion is not null
),

counted_drugs as (
    select drugs.* from {{ ref('core_case_drugs') }} as drugs
    anti join excluded on drugs.report_key = excluded.report_key
    where drugs.is_counted
),

together as ({{ count_together('counted_drugs', ref('core_case_events')) }}),

pairs as ({{ pair_counts('together', ref('int_report_margins')) }})

select * from pairs
