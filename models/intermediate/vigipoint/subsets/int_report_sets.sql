-- Every comparator is a pool of reports less the subset, so only subsets and pools are counted.
with

clauses as (select * from {{ ref('int_study_clauses') }}),

subset_reports as (select * from {{ ref('int_subset_reports') }}),

comparators as (
    select
        study,
        dataset,
        selection,
        count(rule) > 0 as has_criteria
    from clauses
    where part = 'comparator'
    group by study, dataset, selection
),

defined_pools as (
    select
        comparators.selection,
        matches.report_number
    from comparators
    inner join {{ ref('int_study_matches') }} as matches
        on comparators.selection = matches.selection

    union

    select
        comparators.selection,
        subset_reports.report_number
    from comparators
    inner join subset_reports on comparators.study = subset_reports.study
    where comparators.has_criteria and subset_reports.subset = 'all'
)

select
    {{ set_key('subset', ['study', 'subset']) }} as set_key,
    report_number
from subset_reports

union all

select
    {{ set_key('selection', ['selection']) }} as set_key,
    report_number
from defined_pools

union all

select
    {{ set_key('feature', ['feature_id']) }} as set_key,
    report_number
from {{ ref('int_report_features') }}
where feature_id in (select subset_reports.feature_id from subset_reports)

union all

select
    {{ set_key('dataset', ['dataset']) }} as set_key,
    report_number
from {{ ref('int_numbered_reports') }}
where
    dataset in (
        select comparators.dataset from comparators
        where not comparators.has_criteria
    )
