select
    drug_exposure_id as record_id,
    {{ hash_key(['person_id']) }} as patient_key,
    drug_concept_id as concept_id,
    drug_exposure_start_date as start_date,
    {{ last_day_of_supply('drug_exposure_start_date', 'drug_exposure_end_date', 'days_supply') }}
        as end_date
from {{ input_table('omop_drug_exposure') }}
