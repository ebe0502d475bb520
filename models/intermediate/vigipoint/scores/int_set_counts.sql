with

totals as (
    select
        {{ set_key('dataset', ['dataset']) }} as set_key,
        feature_id,
        n_reports
    from {{ ref('int_features') }}
    where n_reports > 0
),

-- A whole dataset has been counted already.
report_sets as (
    select * from {{ ref('int_report_sets') }}
    where set_key not in (select totals.set_key from totals)
)

select * from totals

union all

select
    report_sets.set_key,
    report_features.feature_id,
    count(*) as n_reports
from {{ ref('int_report_features') }} as report_features
inner join report_sets on report_features.report_number = report_sets.report_number
group by report_sets.set_key, report_features.feature_id
