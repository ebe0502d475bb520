with

drug_groups as ({{ grouped_reports('drug') }}),

event_groups as ({{ grouped_reports('event') }}),

counted_drugs as (
    select * from {{ ref('core_case_drugs') }}
    where is_counted
),

together as (
    {{ count_together('drug_groups', ref('core_case_events')) }}
    union all
    {{ count_together('counted_drugs', 'event_groups') }}
    union all
    {{ count_together('drug_groups', 'event_groups') }}
),

pairs as ({{ pair_counts('together', ref('int_report_group_margins')) }})

select * from pairs
