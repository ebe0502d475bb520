{{ config(materialized='revertible_table') }}

select
    *,
    {{ is_demo() | lower }} as is_synthetic
from {{ source('audit', 'files') }}
