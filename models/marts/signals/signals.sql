{{ config(materialized='revertible_view') }}

-- Python has stored the scores that have no closed form. The rest are worked out as they are read.
with

named as ({{ with_names(ref('int_pair_scores'), ref('core_items')) }}),

measured as ({{ signal_columns('named', ['dataset', 'drug', 'event']) }})

select * from measured
