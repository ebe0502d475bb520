{{ config(materialized='revertible_view') }}

{%- set if_recorded = [] %}
{%- for name in standard_covariates() %}
    {%- do if_recorded.append("if(count(%s) > 0, '%s', null)" | format(name, name)) %}
{%- endfor %}

with

reports as {{ counted_reports() }},

recorded as (
    select
        dataset,
        {{ each_of(if_recorded) }} as covariate
    from ({{ report_details() }}) as details
    group by dataset
),

-- A file's own `year` column is the covariate `year`, unless its dates already give one.
extras as (
    select
        extras.report_key,
        if(
            recorded.covariate is not null
            or extras.covariate in (
                {% for name in group_covariates() %}
                    '{{ name }}',
                {% endfor %}
                'missing'
            ),
            concat(extras.covariate, '_column'),
            extras.covariate
        ) as covariate,
        extras.value as spelling
    from {{ ref('core_case_attributes') }} as extras
    left join recorded
        on extras.dataset = recorded.dataset and extras.covariate = recorded.covariate
),

extra_values as (
    select
        reports.report_key,
        reports.dataset,
        extras.covariate,
        min(extras.spelling) as spelling,
        {{ clean_name('extras.spelling') }} as name
    from extras
    inner join reports on extras.report_key = reports.report_key
    where {{ clean_name('extras.spelling') }} is not null
    group by
        reports.report_key,
        reports.dataset,
        extras.covariate,
        {{ clean_name('extras.spelling') }}
),

ranges as (
    select * from {{ ref('stg_definitions__studies') }}
    where range_from is not null or range_below is not null
),

-- The comma of `1,000` marks thousands, unless another value shows that it marks decimals.
ranged_values as (
    select
        *,
        max(
            {{ fits('spelling', '[-+]?[0-9.]*,[0-9]+') }}
            and not {{ fits('spelling', '[-+]?[1-9][0-9]{0,2},[0-9]{3}') }}
        ) over (partition by dataset, covariate) as has_decimal_commas
    from extra_values
    where covariate in (select ranges.covariate from ranges)
),

numbers as (
    {% for covariate in ['age', 'year'] %}
        select
            report_key,
            dataset,
            '{{ covariate }}' as covariate,
            cast({{ covariate }} as double) as number
        from reports
        union all
    {% endfor %}
    select
        report_key,
        dataset,
        covariate,
        try_cast(
            if(
                has_decimal_commas,
                replace(if(spelling like '%,%', replace(spelling, '.', ''), spelling), ',', '.'),
                replace(spelling, ',', '')
            ) as double
        ) as number
    from ranged_values
),

-- These are the covariates of which a report can have any number of values.
listed as (
    select * from extra_values
    union all
    select distinct
        numbers.report_key,
        numbers.dataset,
        concat(numbers.covariate, ' range') as covariate,
        ranges.value as spelling,
        ranges.value as name
    from numbers
    inner join ranges on numbers.covariate = ranges.covariate
    where lower(numbers.dataset) = lower(coalesce(ranges.dataset, numbers.dataset))
        and not isnan(numbers.number)
        and (ranges.range_from is null or numbers.number >= ranges.range_from)
        and (ranges.range_below is null or numbers.number < ranges.range_below)
),

listed_covariates as (
    select distinct
        dataset,
        covariate
    from listed
)

select * from listed

union all

select
    reports.report_key,
    reports.dataset,
    'missing' as covariate,
    covariates.covariate as spelling,
    covariates.covariate as name
from reports
inner join listed_covariates as covariates on reports.dataset = covariates.dataset
left join listed
    on reports.report_key = listed.report_key and covariates.covariate = listed.covariate
where listed.report_key is null
