with

drawn as (
    select
        note_id,
        patient_id,
        note_date,
        label,
        review_status,
        row_number() over (
            order by md5(note_id || ' sample {{ whole_number_var("note_seed", 0, 2000000000) }}')
        ) as draw
    from {{ ref('screened_notes') }}
    where not is_flagged
)

select
    drawn.draw,
    drawn.note_id,
    drawn.patient_id,
    drawn.note_date,
    drawn.label,
    drawn.review_status,
    texts.text as note_text
from drawn
inner join {{ ref('int_note_texts') }} as texts on drawn.note_id = texts.note_id
where drawn.draw <= {{ whole_number_var('note_sample_size', 0, 20000) }}
order by drawn.draw
