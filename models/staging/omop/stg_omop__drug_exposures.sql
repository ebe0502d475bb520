select
    cast(drug_exposure_id as string) as record_id,
    {{ hash_key(['cast(person_id as string)']) }} as patient_key,
    cast(drug_concept_id as bigint) as concept_id,
    cast(drug_exposure_start_date as date) as start_date,
    {{ last_day_of_supply(
        'cast(drug_exposure_start_date as date)',
        'cast(drug_exposure_end_date as date)',
        'cast(days_supply as double)'
    ) }} as end_date
from {{ input_table('omop_drug_exposure') }}
