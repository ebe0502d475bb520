{{ config(materialized='view') }}

with

versions as (
    select
        *,
        -- A legacy report with no case number is a case of its own.
        coalesce(case_number, -report_number) as case_key
    from {{ ref('stg_faers__reports') }}
),

deleted_cases as (select * from {{ ref('stg_faers__deleted_cases') }}),

histories as (
    select
        case_key,
        count(*) as n_versions,
        min(first_date) as received_date,
        min_by(first_date_precision, first_date) as received_date_precision
    from versions
    group by case_key
),

-- The report key orders by id, then by quarter.
latest_versions as (
    select * from versions
    qualify
        row_number() over (
            partition by case_key
            order by version_date desc nulls last, case_version desc nulls last, report_key desc
        ) = 1
),

-- Version 11 of case 123 and version 1 of case 1231 have the same id.
shared_ids as (
    select report_number from versions
    group by report_number
    having min(case_number) < max(case_number)
),

outcomes as (
    select
        report_key,
        bool_or(outcome = 'DE') as is_fatal,
        bool_or(outcome = 'LT') as is_life_threatening,
        bool_or(outcome = 'HO') as is_hospitalized,
        bool_or(outcome = 'DS') as is_disabling
    from {{ ref('stg_faers__outcomes') }}
    group by report_key
)

select
    latest.report_key,
    concat_ws(
        '-', latest.report_number, if(shared_ids.report_number is null, null, latest.case_number)
    ) as report_id,
    cast(latest.case_number as string) as case_id,
    histories.n_versions,
    deleted_cases.case_number is not null as is_deleted,
    histories.received_date,
    histories.received_date_precision,
    latest.event_date,
    latest.event_date_precision,
    latest.age,
    latest.sex,
    latest.country,
    latest.reporter,
    latest.report_type,
    outcomes.report_key is not null as is_serious,
    coalesce(outcomes.is_fatal, false) as is_fatal,
    coalesce(outcomes.is_life_threatening, false) as is_life_threatening,
    coalesce(outcomes.is_hospitalized, false) as is_hospitalized,
    coalesce(outcomes.is_disabling, false) as is_disabling
from latest_versions as latest
inner join histories on latest.case_key = histories.case_key
left join deleted_cases on latest.case_number = deleted_cases.case_number
left join shared_ids on latest.report_number = shared_ids.report_number
left join outcomes on latest.report_key = outcomes.report_key
