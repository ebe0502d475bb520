{{ config(materialized='view') }}

{%- set standard = [
    'year', 'country', 'continent', 'report_type', 'reporter', 'age_group', 'sex', 'fatal', 'serious'
] %}

with

reports as (select * from {{ ref('int_numbered_reports') }}),

details as (
    select
        reports.report_number,
        reports.dataset,
        cast(cases.year as string) as year,
        cases.country,
        countries.continent,
        cases.report_type,
        cases.reporter,
        cases.age,
        cases.age_group,
        cases.sex,
        case cases.is_fatal when true then 'yes' when false then 'no' end as fatal,
        case cases.is_serious when true then 'yes' when false then 'no' end as serious
    from reports
    inner join {{ ref('int_cases') }} as cases on reports.report_key = cases.report_key
    left join {{ ref('countries') }} as countries on cases.country = countries.country
),

recorded as (
    {% for covariate in standard %}
        select
            dataset,
            '{{ covariate }}' as covariate
        from details
        group by dataset
        having count({{ covariate }}) > 0
        {{ 'union all' if not loop.last }}
    {% endfor %}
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
    from {{ ref('stg_flat__extras') }} as extras
    left join recorded
        on extras.dataset = recorded.dataset and extras.covariate = recorded.covariate

    union all

    select
        report_key,
        'report_source' as covariate,
        case report_source
            when 'SDY' then 'study'
            when 'LIT' then 'literature'
            when 'FGN' then 'foreign'
            when 'CSM' then 'consumer'
            when 'HP' then 'health professional'
            when 'UF' then 'user facility'
            when 'CR' then 'company representative'
            when 'DT' then 'distributor'
            when 'OTH' then 'other'
            else report_source
        end as spelling
    from {{ ref('stg_faers__sources') }}
),

extra_values as (
    select
        reports.report_number,
        reports.dataset,
        extras.covariate,
        min(extras.spelling) as spelling
    from extras
    inner join reports on extras.report_key = reports.report_key
    where {{ clean_name('extras.spelling') }} is not null
    group by
        reports.report_number,
        reports.dataset,
        extras.covariate,
        {{ clean_name('extras.spelling') }}
),

numbers as (
    {% for covariate in ['age', 'year'] %}
        select
            report_number,
            dataset,
            '{{ covariate }}' as covariate,
            cast({{ covariate }} as double) as number
        from details
        union all
    {% endfor %}
    select
        report_number,
        dataset,
        covariate,
        try_cast(replace(spelling, ',', '.') as double) as number
    from extra_values
),

ranges as (
    select * from {{ ref('stg_studies') }}
    where range_from is not null or range_below is not null
),

-- These are the covariates of which a report can have any number of values.
listed as (
    select * from extra_values
    union all
    select distinct
        numbers.report_number,
        numbers.dataset,
        concat(numbers.covariate, ' range') as covariate,
        ranges.value as spelling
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
    reports.report_number,
    reports.dataset,
    'missing' as covariate,
    covariates.covariate as spelling
from reports
inner join listed_covariates as covariates on reports.dataset = covariates.dataset
left join listed
    on reports.report_number = listed.report_number and covariates.covariate = listed.covariate
where listed.report_number is null

{% for covariate in standard %}
    union all

    select
        report_number,
        dataset,
        if({{ covariate }} is null, 'missing', '{{ covariate }}') as covariate,
        coalesce({{ covariate }}, '{{ covariate }}') as spelling
    from details
    where
        dataset in (
            select recorded.dataset from recorded
            where recorded.covariate = '{{ covariate }}'
        )
{% endfor %}

union all

select
    report_number,
    dataset,
    'age' as covariate,
    cast(cast(floor(age) as int) as string) as spelling
from details
where age is not null
