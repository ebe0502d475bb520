{{ config(materialized='view') }}

with

scores as (select * from {{ ref('int_report_scores') }}),

drugs as (select * from {{ ref('int_drugs') }}),

events as (select * from {{ ref('int_events') }}),

named as (
    select
        drugs.dataset,
        drugs.drug,
        events.event,
        cast(null as string) as description,
        cast(null as double) as risk_per_1000,
        scores.*
    from scores
    inner join drugs on scores.drug_key = drugs.drug_key
    inner join events on scores.event_key = events.event_key
),

named_records as ({{ named_ehr_pairs(ref('int_ehr_scores'), ref('int_ehr_labels')) }}),

{% set labels = ['dataset', 'drug', 'event'] -%}
{% set extras = ['description', 'risk_per_1000'] -%}

in_reports as ({{ signal_columns('named', labels, extras) }}),

in_records as ({{ signal_columns('named_records', labels, extras) }})

select * from in_reports
union all
select * from in_records
