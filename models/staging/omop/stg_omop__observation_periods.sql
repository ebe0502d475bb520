select
    {{ hash_key(['cast(person_id as string)']) }} as patient_key,
    cast(observation_period_start_date as date) as start_date,
    cast(observation_period_end_date as date) as end_date
from {{ input_table('omop_observation_period') }}
