with

patients as (select * from {{ ref('int_patients') }}),

ingredients as (
    select distinct
        spelling_key,
        {{ hash_key(['ingredient']) }} as drug_key
    from {{ ref('int_ehr_drug_ingredients') }}
),

records as (
    select
        patient_key,
        spelling_key,
        start_date,
        end_date
    from {{ ref('stg_ehr__prescriptions') }}

    union all

    select
        patient_key,
        concept_id as spelling_key,
        start_date,
        end_date
    from {{ ref('stg_omop__drug_exposures') }}
)

select
    records.patient_key,
    ingredients.drug_key,
    records.spelling_key,
    records.start_date,
    records.end_date
from records
inner join ingredients on records.spelling_key = ingredients.spelling_key
where records.patient_key in (select patients.patient_key from patients)
