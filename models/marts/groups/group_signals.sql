{{ config(materialized='view') }}

with

drug_sets as ({{ labelled_sets('drug') }}),

event_sets as ({{ labelled_sets('event') }}),

named as (
    select
        drug_sets.dataset,
        drug_sets.level as drug_level,
        drug_sets.name as drug,
        event_sets.level as event_level,
        event_sets.name as event,
        scores.*
    from {{ ref('int_group_scores') }} as scores
    inner join drug_sets on scores.drug_key = drug_sets.set_key
    inner join event_sets on scores.event_key = event_sets.set_key
),

measured as (
    {{ signal_columns('named', ['dataset', 'drug_level', 'drug', 'event_level', 'event']) }}
)

select * from measured
