{{ config(materialized='view') }}

select
    dataset,
    report_key,
    stratum_key
from {{ ref('int_screened_cases') }}
where exclusion is null
