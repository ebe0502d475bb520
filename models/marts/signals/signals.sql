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
        scores.*
    from scores
    inner join drugs on scores.drug_key = drugs.drug_key
    inner join events on scores.event_key = events.event_key
),

measured as ({{ signal_columns('named', ['dataset', 'drug', 'event']) }})

select * from measured
