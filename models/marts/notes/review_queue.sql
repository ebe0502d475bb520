with

queued as (
    select * from {{ ref('screened_notes') }}
    where label is null and (is_flagged or review_status = 'undecided')
),

texts as (
    select all_texts.* from {{ ref('int_note_texts') }} as all_texts
    where all_texts.note_id in (select queued.note_id from queued)
),

-- The drugs known to cause bleeding, or else all that the patient takes.
listed_drugs as (
    select taken.* from {{ ref('note_drugs') }} as taken
    where taken.note_id in (select queued.note_id from queued)
    qualify taken.drug_class is not null
        or count(taken.drug_class) over (partition by taken.note_id) = 0
),

drugs as (
    select
        note_id,
        {{ join_in_order('drug', 'drug') }} as drugs,
        {{ join_in_order("if(source = 'prescription', drug, null)", 'drug') }} as drugs_not_in_note
    from listed_drugs
    group by note_id
),

sentences as (
    select distinct
        mentions.note_id,
        mentions.sentence_start,
        mentions.sentence_end - mentions.sentence_start as n_characters
    from {{ ref('note_mentions') }} as mentions
    left join listed_drugs
        on mentions.note_id = listed_drugs.note_id and mentions.concept = listed_drugs.drug
    where {{ is_current('mentions.context') }}
        and (mentions.kind = 'bleeding' or listed_drugs.drug is not null)
),

evidence as (
    select
        texts.note_id,
        {{ join_in_order(
            'substring(texts.text, sentences.sentence_start + 1, sentences.n_characters)',
            'sentences.sentence_start',
            ' … '
        ) }} as evidence
    from texts
    inner join sentences on texts.note_id = sentences.note_id
    group by texts.note_id
)

select
    queued.note_id,
    queued.patient_id,
    queued.visit_id,
    queued.note_date,
    queued.model,
    queued.probability,
    drugs.drugs,
    drugs.drugs_not_in_note,
    queued.bleeding_site,
    evidence.evidence,
    texts.text as note_text,
    row_number() over (
        order by
            queued.is_major desc,
            queued.probability * (1 + queued.severity_points) desc,
            queued.note_date desc nulls last,
            queued.note_id asc
    ) as queue_position,
    queued.is_major,
    coalesce(
        queued.reasons, if(queued.is_flagged, 'flagged by the model', 'left undecided')
    ) as reasons,
    queued.is_in_cohort,
    queued.review_status,
    reviews.reviewers,
    reviews.drugs as reviewers_drugs,
    reviews.comments
from queued
inner join texts on queued.note_id = texts.note_id
left join drugs on queued.note_id = drugs.note_id
left join evidence on queued.note_id = evidence.note_id
left join {{ ref('stg_notes__labels') }} as reviews on queued.note_id = reviews.note_id
order by queue_position
