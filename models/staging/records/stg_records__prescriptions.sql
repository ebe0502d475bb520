select
    'prescriptions' as record_table,
    cast(null as string) as record_id,
    {{ hash_key(['patient_id']) }} as patient_key,
    {{ spelling_key(records_dataset(), 'drug') }} as spelling_key,
    drug as name,
    cast(null as bigint) as concept_id,
    date as start_date,
    {{ last_day_of_supply('date', 'end_date', 'days_supply') }} as end_date,
    {{ supply_fault('date', 'end_date', 'days_supply') }} as supply_fault
from {{ source('ehr', 'prescriptions') }}

union all

select
    'drug_exposure' as record_table,
    drug_exposure_id as record_id,
    {{ hash_key(['person_id']) }} as patient_key,
    drug_concept_id as spelling_key,
    null as name,
    drug_concept_id as concept_id,
    drug_exposure_start_date as start_date,
    {{ last_day_of_supply('drug_exposure_start_date', 'drug_exposure_end_date', 'days_supply') }}
        as end_date,
    {{ supply_fault('drug_exposure_start_date', 'drug_exposure_end_date', 'days_supply') }}
        as supply_fault
from {{ source('omop', 'drug_exposure') }}
