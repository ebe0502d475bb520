{{ config(materialized='revertible_view') }}

select
    note_id,
    {{ each_item('features') }} as feature
from {{ ref('int_note_vectors') }}
