with

visits as (select * from {{ ref('stg_records__visits') }}),

cohort as (select * from {{ ref('int_bleeding_cohort') }}),

patients as (select * from {{ ref('core_patients') }}),

hashed as (
    select
        {% for column in ['note_id', 'patient_id', 'visit_id', 'note_date', 'label', 'split'] %}
            {{ column }},
        {% endfor %}
        length(text) as n_characters,
        {{ hash_key(['patient_id', 'visit_id', 'note_date', 'text']) }} as content_key
    from {{ ref('stg_notes__rows') }}
    where note_id is not null
),

-- Exports that overlap repeat whole rows, which count once.
notes as (
    select
        note_id,
        {% for column in ['patient_id', 'visit_id', 'note_date', 'label', 'split'] %}
            min({{ column }}) as {{ column }},
        {% endfor %}
        min(n_characters) as n_characters,
        count(*) > 1 as is_repeated,
        coalesce(
            min(content_key) != max(content_key)
            or min(label) != max(label)
            or min(split) != max(split),
            false
        ) as has_conflicting_rows
    from hashed
    group by note_id
),

reviews as (select * from {{ ref('stg_notes__labels') }}),

faults as (
    select
        concat(
            'note_id ', left(min(note_id), 64),
            ' is on rows that differ, in notes/ or the OMOP note table. ',
            'Give each note its own id, and join the parts of a note into one row. ',
            'Ids like this: ', count(*), '.'
        ) as message
    from notes
    where has_conflicting_rows
    having count(*) > 0
),

named_visits as (
    select
        notes.note_id,
        min(visits.patient_id) as patient_id,
        min(visits.visit_date) as visit_date
    from notes
    inner join visits on notes.visit_id = visits.visit_id
    where notes.patient_id is null or notes.patient_id = visits.patient_id
    group by notes.note_id
),

linked as (
    select
        notes.note_id,
        notes.visit_id,
        coalesce(notes.patient_id, named_visits.patient_id) as patient_id,
        coalesce(notes.note_date, named_visits.visit_date) as note_date,
        named_visits.note_id is not null as names_its_visit
    from notes
    left join named_visits on notes.note_id = named_visits.note_id
),

-- A note belongs to the visit that it names, or else to one of its patient's on its date.
in_cohort as (
    select
        linked.note_id,
        min(cohort.visit_id) as visit_id
    from linked
    inner join cohort on linked.patient_id = cohort.patient_id
    where if(
            linked.names_its_visit,
            linked.visit_id = cohort.visit_id,
            coalesce(linked.note_date between cohort.visit_date and cohort.end_date, true)
        )
    group by linked.note_id
)

select
    notes.note_id,
    linked.patient_id,
    coalesce(if(linked.note_date is null, null, in_cohort.visit_id), notes.visit_id) as visit_id,
    linked.note_date,
    -- An unsure label is landed as -1.
    if(reviews.note_id is null, nullif(notes.label, -1), reviews.label) as label,
    notes.split,
    case
        when in_cohort.note_id is not null then 'in the cohort'
        when patients.patient_id is null then 'no link to a patient'
        when not exists (select 1 from visits) then 'no visits supplied'
        when patients.birth_year is null then 'age unknown'
        else {{ "'outside the cohort'" if var('note_cohort') else "'cohort switched off'" }}
    end as selection,
    notes.is_repeated,
    reviews.note_id is not null or notes.label is not null as is_reviewed,
    cast(notes.n_characters as int) as n_characters
from notes
inner join linked on notes.note_id = linked.note_id
left join reviews on notes.note_id = reviews.note_id
left join in_cohort on notes.note_id = in_cohort.note_id
left join patients on linked.patient_id = patients.patient_id
where {{ none_of('faults') }}
