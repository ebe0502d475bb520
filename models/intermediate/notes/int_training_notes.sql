{{ config(materialized='view') }}

select
    labelled.*,
    coalesce(texts.text, '') as text
from {{ ref('int_labelled_notes') }} as labelled
inner join {{ ref('int_note_texts') }} as texts on labelled.note_id = texts.note_id
