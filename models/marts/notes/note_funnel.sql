select
    notes.selection,
    count(*) as n_notes,
    count(screened.note_id) as n_screened,
    count(screened.label) as n_labelled,
    count(*) filter (where screened.is_suspected) as n_suspected
from {{ ref('int_notes') }} as notes
left join {{ ref('screened_notes') }} as screened on notes.note_id = screened.note_id
group by notes.selection
order by notes.selection
