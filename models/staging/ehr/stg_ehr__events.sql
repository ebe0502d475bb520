select
    {{ hash_key(['cast(patient_id as string)']) }} as patient_key,
    {{ hash_key(['cast(code as string)', 'cast(code_system as string)']) }} as code_key,
    cast(code as string) as code,
    cast(code_system as string) as code_system,
    cast(description as string) as description,
    cast(date as date) as event_date,
    cast(visit_id as string) as visit_id
from {{ input_table('ehr_events') }}
