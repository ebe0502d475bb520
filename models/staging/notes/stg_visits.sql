{#- `E` is HL7's patient class, and `ED to Hosp-Admission` a visit that ended in admission. -#}
{%- set emergency =
    '(e|ed|er|ae|aande|eu|emerg?|casualty)(visit|attendance|encounter|admission|to.+)?'
    ~ '|(accident(and)?)?emergency.*'
-%}

with

visits as (
    select
        cast(visit_id as string) as visit_id,
        cast(patient_id as string) as patient_id,
        cast(date as date) as visit_date,
        cast(end_date as date) as end_date,
        {{ folded('visit_type') }} as visit_type
    from {{ input_table('ehr_visits') }}

    union all

    select
        cast(visit_occurrence_id as string) as visit_id,
        cast(person_id as string) as patient_id,
        cast(visit_start_date as date) as visit_date,
        cast(visit_end_date as date) as end_date,
        case
            -- An emergency room visit, the same with an admission, and the place of service.
            when cast(visit_concept_id as bigint) in (9203, 262, 8870) then 'emergency'
            when coalesce(cast(visit_concept_id as bigint), 0) = 0
                then {{ folded('visit_source_value') }}
        end as visit_type
    from {{ input_table('omop_visit_occurrence') }}
)

select
    visit_id,
    patient_id,
    {{ hash_key(['patient_id']) }} as patient_key,
    visit_date,
    if(end_date > visit_date, end_date, visit_date) as end_date,
    {{ fits('visit_type', emergency) }} as is_emergency
from visits
