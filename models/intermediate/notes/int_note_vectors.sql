{{ config(materialized='view') }}

with

features as (
    select
        note_id,
        array_agg(feature) as features
    from {{ ref('note_features') }}
    group by note_id
),

-- The rule: current, affirmed bleeding in a patient who takes an antithrombotic.
meeting_rule as (
    select note_id from {{ ref('note_bleeding_sites') }}
    intersect
    select note_id from {{ ref('note_drugs') }}
    where is_antithrombotic
)

select
    notes.note_id,
    features.features,
    meeting_rule.note_id is not null as meets_rule
from {{ ref('int_notes') }} as notes
left join features on notes.note_id = features.note_id
left join meeting_rule on notes.note_id = meeting_rule.note_id
where notes.selection != 'outside the cohort'
