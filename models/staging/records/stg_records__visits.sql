{#- `E` is HL7's patient class, and `ED to Hosp-Admission` a visit that ended in admission. -#}
{%- set emergency =
    '(e|ed|er|ae|aande|eu|(ew)?emerg?|ew|casualty)(visit|dept|department|room|attendance|encounter|admission|to.+)?'
    ~ '|(accident(and)?)?emergency.*'
-%}

with

visits as (
    select
        visit_id,
        patient_id,
        date as visit_date,
        end_date,
        {{ folded('visit_type') }} as visit_type
    from {{ source('ehr', 'visits') }}

    union all

    select
        visit_occurrence_id as visit_id,
        person_id as patient_id,
        visit_start_date as visit_date,
        visit_end_date as end_date,
        case
            -- An emergency room visit, the same with an admission, and two places of service.
            when visit_concept_id in (9203, 262, 8870, 581381) then 'emergency'
            when
                visit_concept_id in (
                    select ancestry.descendant_concept_id
                    from {{ source('omop', 'concept_ancestor') }} as ancestry
                    where ancestry.ancestor_concept_id in (9203, 262)
                )
                then 'emergency'
            when coalesce(visit_concept_id, 0) = 0
                then {{ folded('visit_source_value') }}
        end as visit_type
    from {{ source('omop', 'visit_occurrence') }}
)

select
    visit_id,
    patient_id,
    {{ hash_key(['patient_id']) }} as patient_key,
    visit_date,
    if(end_date > visit_date, end_date, visit_date) as end_date,
    {{ fits('visit_type', emergency) }} as is_emergency
from visits
