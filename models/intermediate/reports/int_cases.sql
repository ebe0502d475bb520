with

cases as (
    select
        'faers' as dataset,
        report_key,
        report_id,
        case_id,
        n_versions,
        is_deleted,
        received_date,
        received_date_precision,
        event_date,
        event_date_precision,
        age,
        sex,
        country,
        reporter,
        report_type,
        is_serious,
        is_fatal,
        is_life_threatening,
        is_hospitalized,
        is_disabling
    from {{ ref('int_faers_cases') }}

    union all

    select
        'vaers' as dataset,
        report_key,
        report_id,
        report_id as case_id,
        n_versions,
        false as is_deleted,
        received_date,
        if(received_date is null, null, 'day') as received_date_precision,
        event_date,
        if(event_date is null, null, 'day') as event_date_precision,
        age,
        sex,
        country,
        null as reporter,
        null as report_type,
        is_serious,
        is_fatal,
        is_life_threatening,
        is_hospitalized,
        is_disabling
    from {{ ref('int_vaers_cases') }}

    union all

    select
        dataset,
        report_key,
        report_id,
        report_id as case_id,
        1 as n_versions,
        false as is_deleted,
        received_date,
        received_date_precision,
        null as event_date,
        null as event_date_precision,
        age,
        sex,
        country,
        reporter,
        report_type,
        is_serious,
        is_fatal,
        null as is_life_threatening,
        null as is_hospitalized,
        null as is_disabling
    from {{ ref('int_flat_cases') }}
),

age_groups as (select * from {{ ref('age_groups') }}),

countries as (select * from {{ ref('int_country_spellings') }})

select
    cases.dataset,
    cases.report_key,
    cases.report_id,
    cases.case_id,
    cases.n_versions,
    cases.is_deleted,
    cases.received_date,
    cases.received_date_precision,
    cast(year(cases.received_date) as int) as year,
    cases.event_date,
    cases.event_date_precision,
    -- An age that is in no group is impossible.
    if(age_groups.age_group is null, null, cases.age) as age,
    age_groups.age_group,
    cases.sex,
    if(countries.spelling is null, upper(cases.country), countries.country) as country,
    cases.reporter,
    cases.report_type,
    cases.is_serious,
    cases.is_fatal,
    cases.is_life_threatening,
    cases.is_hospitalized,
    cases.is_disabling
from cases
left join countries on upper(cases.country) = countries.spelling
left join age_groups on cases.age >= age_groups.from_age and cases.age < age_groups.below_age
