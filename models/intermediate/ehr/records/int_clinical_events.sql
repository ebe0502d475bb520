with

patients as (select * from {{ ref('int_patients') }}),

codes as (select * from {{ ref('int_ehr_codes') }}),

records as (
    {% for source in [ref('stg_ehr__events'), ref('stg_omop__conditions')] %}
        select
            patient_key,
            code_key,
            event_date,
            visit_id
        from {{ source }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    records.patient_key,
    codes.event_key,
    records.code_key,
    records.event_date,
    records.visit_id
from records
inner join codes on records.code_key = codes.code_key
where records.patient_key in (select patients.patient_key from patients)
