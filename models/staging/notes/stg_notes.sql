select
    cast(note_id as string) as note_id,
    {{ unless_missing('cast(patient_id as string)') }} as patient_id,
    {{ unless_missing('cast(visit_id as string)') }} as visit_id,
    cast(date as date) as note_date,
    cast(label as int) as label,
    lower(cast(split as string)) as split,
    cast(text as string) as text
from {{ input_table('notes') }}

union all

select
    cast(note_id as string) as note_id,
    cast(person_id as string) as patient_id,
    {{ unless_missing('cast(visit_occurrence_id as string)') }} as visit_id,
    cast(note_date as date) as note_date,
    cast(null as int) as label,
    cast(null as string) as split,
    cast(note_text as string) as text
from {{ input_table('omop_note') }}
