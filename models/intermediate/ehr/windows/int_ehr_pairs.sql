with

together as ({{ count_together(ref('int_ehr_reports'), ref('int_ehr_report_events')) }}),

pairs as ({{ pair_counts('together', ref('int_ehr_margins')) }})

select * from pairs
