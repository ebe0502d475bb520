{{ config(materialized='view') }}

with

comparisons as (select * from {{ ref('int_comparisons') }}),

report_sets as (select * from {{ ref('int_checked_sets') }}),

members as (
    select distinct
        comparisons.study,
        comparisons.subset,
        cast(null as string) as comparator,
        report_sets.report_key
    from comparisons
    inner join report_sets on comparisons.subset_key = report_sets.set_key

    union all

    select
        comparisons.study,
        comparisons.subset,
        comparisons.comparator,
        pools.report_key
    from comparisons
    inner join report_sets as pools on comparisons.pool_key = pools.set_key
    where not exists (
        select 1 from report_sets
        where report_sets.set_key = comparisons.subset_key
            and report_sets.report_key = pools.report_key
    )
)

select
    members.study,
    members.subset,
    members.comparator,
    reports.dataset,
    reports.report_id
from members
inner join {{ ref('int_numbered_reports') }} as reports on members.report_key = reports.report_key
