with

reports as {{ counted_reports() }},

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
        report_features.report_key
    from clauses
    inner join report_features on clauses.feature_key = report_features.feature_key

    union all

    select
        selection,
        is_exclusion,
        rule,
        n_criteria,
        criterion,
        alternative,
        n_needed,
        report_key
    from clauses
    where report_key is not null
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
        report_key
    from ({{ meeting_criteria('hits', ['selection', 'is_exclusion', 'rule']) }}) as met

    union all

    select
        only_exclusions.selection,
        false as is_exclusion,
        reports.report_key
    from only_exclusions
    inner join reports on only_exclusions.dataset = reports.dataset
)

select
    selection,
    report_key
from met_rules
group by selection, report_key
having not bool_or(is_exclusion)
