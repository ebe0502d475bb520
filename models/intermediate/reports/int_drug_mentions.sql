{{ config(materialized='view') }}

with

mentions as (
    select
        'faers' as dataset,
        report_key,
        name,
        substances,
        role
    from {{ ref('stg_faers__drugs') }}

    union all

    select
        'vaers' as dataset,
        report_key,
        name,
        null as substances,
        'PS' as role
    from {{ ref('stg_vaers__vaccines') }}

    union all

    select
        dataset,
        report_key,
        name,
        null as substances,
        role
    from {{ ref('stg_flat__rows') }}
)

select
    *,
    {{ hash_key(['dataset', 'name', 'substances']) }} as spelling_key
from mentions
where name is not null
