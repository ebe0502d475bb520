select
    note_id,
    patient_id,
    visit_id,
    date as note_date,
    cast(label as int) as label,
    split,
    text
from {{ source('notes', 'notes') }}

union all

select
    note_id,
    person_id as patient_id,
    visit_occurrence_id as visit_id,
    note_date,
    null as label,
    null as split,
    note_text as text
from {{ source('omop', 'note') }}
