{{ config(materialized='revertible_view') }}

select * from {{ ref('int_bleeding_cohort') }}
