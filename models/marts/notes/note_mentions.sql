{{ config(materialized='revertible_view') }}

select * from {{ ref('int_note_mentions') }}
