{{ config(materialized='revertible_view') }}

{{ self_controlled_columns(
    ['drug', 'event'], "drug_level = 'reported' and event_level = 'reported'"
) }}
