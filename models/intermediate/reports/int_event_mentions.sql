{{ config(materialized='view') }}

with

mentions as (
    select
        'faers' as dataset,
        report_key,
        term
    from {{ ref('stg_faers__reactions') }}

    union all

    select
        'vaers' as dataset,
        report_key,
        term
    from {{ ref('stg_vaers__symptoms') }}

    union all

    select
        dataset,
        report_key,
        term
    from {{ ref('stg_flat__rows') }}
)

select
    *,
    {{ hash_key(['dataset', 'term']) }} as spelling_key
from mentions
where term is not null
