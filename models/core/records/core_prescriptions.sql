with

patients as (select * from {{ ref('core_patients') }}),

ingredients as (
    select distinct
        spelling_key,
        {{ concept_key('dataset', "'drug'", 'ingredient') }} as drug_key,
        min(is_systemic) over (partition by spelling_key) as is_systemic
    from {{ ref('core_drug_names') }}
    where dataset = {{ records_dataset() }}
)

select
    records.patient_key,
    ingredients.drug_key,
    records.spelling_key,
    records.start_date,
    records.end_date,
    ingredients.is_systemic or not {{ var('systemic_only') | as_bool | lower }} as is_exposure
from {{ ref('stg_records__prescriptions') }} as records
inner join ingredients on records.spelling_key = ingredients.spelling_key
where records.patient_key in (select patients.patient_key from patients)
