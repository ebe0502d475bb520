with

patients as (select * from {{ ref('core_patients') }})

select
    records.patient_key,
    codes.event_key,
    records.code_key,
    records.event_date,
    records.visit_id
from {{ ref('stg_records__events') }} as records
inner join {{ ref('core_codes') }} as codes on records.code_key = codes.code_key
where records.patient_key in (select patients.patient_key from patients)
