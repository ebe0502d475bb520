select
    {{ hash_key(['patient_id']) }} as patient_key,
    {{ hash_key(['drug']) }} as spelling_key,
    drug as name,
    date as start_date,
    {{ last_day_of_supply('date', 'end_date', 'days_supply') }} as end_date
from {{ input_table('ehr_prescriptions') }}
