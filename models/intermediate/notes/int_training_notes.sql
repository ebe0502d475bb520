{{ config(materialized='revertible_view') }}

with

labelled as (
    select
        *,
        coalesce('patient ' || patient_id, 'note ' || note_id) as patient
    from {{ ref('int_notes') }}
    where label is not null and selection != 'outside the cohort'
),

patients as (
    select
        patient,
        count(*) as n_notes,
        max(note_date) as last_date,
        -- With no dates, each label is sampled apart, so that the test notes have both.
        if(max(max(note_date)) over () is null, max(label), 0) as stratum,
        md5(patient || ' {{ whole_number_var("note_seed", 0, 2000000000) }}') as draw
    from labelled
    group by patient
),

-- Whole patients are set aside, latest first, so that none is on both sides.
set_aside as (
    select patient
    from patients
    qualify
        sum(n_notes) over (partition by stratum order by last_date desc nulls last, draw asc)
        <= {{ number_var('note_test_share', 0, 0.9) }} * sum(n_notes) over (partition by stratum)
        + 1e-9
),

divided as (
    select
        labelled.*,
        if(
            max(labelled.split) over () is null,
            set_aside.patient is not null,
            coalesce(labelled.split = 'test', false)
        ) as is_test
    from labelled
    left join set_aside on labelled.patient = set_aside.patient
)

select
    divided.note_id,
    divided.patient,
    divided.label,
    divided.is_test,
    vectors.features,
    vectors.meets_rule,
    coalesce(texts.text, '') as text
from divided
inner join {{ ref('int_note_vectors') }} as vectors on divided.note_id = vectors.note_id
inner join {{ ref('int_note_texts') }} as texts on divided.note_id = texts.note_id
