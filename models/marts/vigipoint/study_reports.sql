{{ config(materialized='revertible_view') }}

with

comparisons as (select * from {{ ref('int_comparisons') }}),

members as (
    select distinct
        comparisons.study,
        comparisons.subset,
        cast(null as string) as comparator,
        report_sets.report_key
    from comparisons
    inner join {{ ref('int_report_sets') }} as report_sets
        on comparisons.subset_key = report_sets.set_key

    union all

    select
        comparisons.study,
        comparisons.subset,
        comparisons.comparator,
        pools.report_key
    from comparisons
    inner join {{ ref('int_report_sets') }} as pools on comparisons.pool_key = pools.set_key
    left join {{ ref('int_report_sets') }} as subsets
        on comparisons.subset_key = subsets.set_key and pools.report_key = subsets.report_key
    where subsets.report_key is null
)

select
    members.study,
    members.subset,
    members.comparator,
    reports.dataset,
    reports.report_id
from members
inner join {{ ref('core_cases') }} as reports on members.report_key = reports.report_key
