{{ config(materialized='view') }}

with

records as (select * from {{ ref('int_clinical_events') }})

select
    patient_key,
    event_key,
    event_date,
    false as is_rolled_up
from records
where event_key is not null

union all

select
    records.patient_key,
    event_groups.group_key as event_key,
    records.event_date,
    event_groups.is_rolled_up
from records
inner join {{ ref('int_ehr_event_groups') }} as event_groups
    on records.code_key = event_groups.code_key
