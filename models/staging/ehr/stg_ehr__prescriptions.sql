select
    {{ hash_key(['cast(patient_id as string)']) }} as patient_key,
    {{ hash_key(['cast(drug as string)']) }} as spelling_key,
    cast(drug as string) as name,
    cast(date as date) as start_date,
    {{ last_day_of_supply('cast(date as date)', 'cast(end_date as date)', 'days_supply') }}
        as end_date
from {{ input_table('ehr_prescriptions') }}
