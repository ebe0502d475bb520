select
    notes.note_id,
    notes.patient_id,
    notes.visit_id,
    notes.note_date,
    notes.selection,
    notes.label,
    case labelled.is_test when true then 'test' when false then 'train' end as split,
    predictions.model,
    predictions.probability,
    -- A person's label outranks any model.
    coalesce(
        notes.label = 1, predictions.probability >= {{ number_var('note_review_threshold', 0, 1) }}
    ) as is_suspected,
    sites.bleeding_site
from {{ ref('int_notes') }} as notes
inner join {{ ref('note_predictions') }} as predictions
    on notes.note_id = predictions.note_id and predictions.is_default_model
left join {{ ref('int_training_notes') }} as labelled on notes.note_id = labelled.note_id
left join {{ ref('note_bleeding_sites') }} as sites
    on notes.note_id = sites.note_id and sites.is_main_site
order by notes.note_id
