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
        cast(null as string) as description,
        cast(null as double) as risk_per_1000,
        scores.*
    from {{ ref('int_group_scores') }} as scores
    inner join drug_sets on scores.drug_key = drug_sets.set_key
    inner join event_sets on scores.event_key = event_sets.set_key
),

named_records as ({{ named_ehr_pairs(ref('int_ehr_group_scores'), ref('int_ehr_labels')) }}),

{% set labels = ['dataset', 'drug_level', 'drug', 'event_level', 'event'] -%}
{% set extras = ['description', 'risk_per_1000'] -%}

in_reports as ({{ signal_columns('named', labels, extras) }}),

in_records as ({{ signal_columns('named_records', labels, extras) }})

select * from in_reports
union all
select * from in_records
