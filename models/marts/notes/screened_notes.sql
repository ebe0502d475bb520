{%- set threshold = number_var('note_review_threshold', 0, 1) -%}

with

scored as (
    select
        vectors.*,
        predictions.model,
        predictions.probability,
        -- A trained model has a cutoff only once the site's labels show that it is safe.
        case
            when models.cutoff is null then vectors.rule_score >= {{ threshold }}
            when vectors.meets_rule
                then predictions.probability >= least(models.cutoff, {{ threshold }})
            else predictions.probability >= {{ threshold }}
        end as is_flagged
    from {{ ref('int_note_vectors') }} as vectors
    inner join {{ ref('note_predictions') }} as predictions
        on vectors.note_id = predictions.note_id and predictions.is_default_model
    inner join {{ ref('note_models') }} as models on predictions.model = models.model
)

select
    notes.note_id,
    notes.patient_id,
    notes.visit_id,
    notes.note_date,
    notes.selection,
    notes.label,
    case labelled.is_test when true then 'test' when false then 'train' end as split,
    scored.model,
    scored.probability,
    -- A person's label outranks any model.
    coalesce(notes.label = 1, scored.is_flagged) as is_suspected,
    sites.bleeding_site,
    notes.selection = 'in the cohort' as is_in_cohort,
    scored.is_flagged,
    scored.is_major,
    scored.severity_points,
    scored.reasons,
    case
        when notes.label is not null then 'decided'
        when notes.is_reviewed then 'undecided'
        else 'not reviewed'
    end as review_status
from {{ ref('int_notes') }} as notes
inner join scored on notes.note_id = scored.note_id
left join {{ ref('int_training_notes') }} as labelled on notes.note_id = labelled.note_id
left join {{ ref('note_bleeding_sites') }} as sites
    on notes.note_id = sites.note_id and sites.is_main_site
order by notes.note_id
