select
    {{ hash_key(['person_id']) }} as patient_key,
    observation_period_start_date as start_date,
    observation_period_end_date as end_date
from {{ input_table('omop_observation_period') }}
