with

reports as (select * from {{ ref('int_numbered_reports') }}),

report_features as (select * from {{ ref('int_report_features') }}),

clauses as (
    select * from {{ ref('int_study_clauses') }}
    where part in ('subset', 'comparator') and rule is not null
),

hits as (
    select
        clauses.selection,
        clauses.is_exclusion,
        clauses.rule,
        clauses.n_criteria,
        clauses.criterion,
        clauses.alternative,
        clauses.n_needed,
        report_features.report_number
    from clauses
    inner join report_features on clauses.feature_id = report_features.feature_id

    union all

    select
        selection,
        is_exclusion,
        rule,
        n_criteria,
        criterion,
        alternative,
        n_needed,
        report_number
    from clauses
    where report_number is not null
),

-- A combination product needs each of its ingredients. Any other value needs one feature.
met_values as (
    select
        selection,
        is_exclusion,
        rule,
        n_criteria,
        criterion,
        report_number
    from hits
    group by selection, is_exclusion, rule, n_criteria, criterion, alternative, report_number
    having count(*) >= min(n_needed)
),

only_exclusions as (
    select
        selection,
        dataset
    from clauses
    group by selection, dataset
    having bool_and(is_exclusion)
),

met_rules as (
    select
        selection,
        is_exclusion,
        report_number
    from met_values
    group by selection, is_exclusion, rule, report_number
    having count(distinct criterion) = min(n_criteria)

    union all

    select
        only_exclusions.selection,
        false as is_exclusion,
        reports.report_number
    from only_exclusions
    inner join reports on only_exclusions.dataset = reports.dataset
)

select
    selection,
    report_number
from met_rules
group by selection, report_number
having not bool_or(is_exclusion)
