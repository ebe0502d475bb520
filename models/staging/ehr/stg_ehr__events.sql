select
    {{ hash_key(['patient_id']) }} as patient_key,
    {{ hash_key(['code', 'code_system']) }} as code_key,
    code,
    code_system,
    description,
    date as event_date,
    visit_id
from {{ input_table('ehr_events') }}
