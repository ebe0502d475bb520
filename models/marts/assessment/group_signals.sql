{{ config(materialized='revertible_view') }}

with

named as ({{ with_names(ref('int_group_scores'), ref('core_concepts')) }}),

measured as (
    {{ signal_columns('named', ['dataset', 'drug_level', 'drug', 'event_level', 'event']) }}
)

select * from measured
