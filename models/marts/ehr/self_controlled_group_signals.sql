{{ config(materialized='revertible_view') }}

{{ self_controlled_columns(
    ['drug', 'event', 'drug_level', 'event_level'],
    "drug_level != 'reported' or event_level != 'reported'"
) }}
