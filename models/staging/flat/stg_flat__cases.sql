{{ config(materialized='revertible_table') }}

{%- set outcomes = ['serious', 'fatal', 'life_threatening', 'hospitalized', 'disabling'] %}

with

-- A case first arrived on the earliest date of any of its versions.
histories as (
    select
        given.dataset,
        given.report_id,
        count(distinct coalesce(given.version_order, given.version, '')) as n_versions,
        min(given.date) as received_date,
        min_by(given.date_precision, given.date) as received_date_precision
    from {{ source('reports', 'flat_reports') }} as given
    inner join {{ latest_flat_versions() }} as versioned
        on given.dataset = versioned.dataset and given.report_id = versioned.report_id
    group by given.dataset, given.report_id
),

-- Most reports repeat the same details on every row, so this step leaves little to reconcile.
details as (
    select distinct
        dataset,
        report_id,
        date,
        date_precision,
        event_date,
        event_date_precision,
        coalesce(age, {{ days_between('birth_date', 'event_date') }} / 365.25e0) as age,
        sex,
        weight_kg,
        country,
        reporter,
        report_type,
        sender,
        literature_reference,
        {{ outcomes | join(', ') }},
        nullified
    from {{ in_latest_version('flat_reports') }} as latest
),

disputed as (
    select
        dataset,
        report_id
    from details
    group by dataset, report_id
    having count(*) > 1
),

cases as (
    select details.* from details
    anti join disputed on {{ same_columns('details', 'disputed', ['dataset', 'report_id']) }}
    union all
    select
        details.dataset,
        details.report_id,
        {% for date in ['date', 'event_date'] %}
            min(details.{{ date }}) as {{ date }},
            min_by(details.{{ date }}_precision, details.{{ date }}) as {{ date }}_precision,
        {% endfor %}
        {{ agreed_value('age') }} as age,
        {{ agreed_value(standard_sex('sex')) }} as sex,
        {{ agreed_value('weight_kg') }} as weight_kg,
        {{ agreed_value('upper(country)') }} as country,
        {{ agreed_value(
            'lower(' ~ standard_reporter('reporter') ~ ')', standard_reporter('reporter')
        ) }} as reporter,
        {{ agreed_value('lower(report_type)', 'report_type') }} as report_type,
        min(details.sender) as sender,
        min(details.literature_reference) as literature_reference,
        {% for outcome in outcomes %}
            bool_or(details.{{ outcome }}) as {{ outcome }},
        {% endfor %}
        bool_or(details.nullified) as nullified
    from details
    inner join disputed on {{ same_columns('details', 'disputed', ['dataset', 'report_id']) }}
    group by details.dataset, details.report_id
)

select
    cases.dataset,
    {{ hash_key(['cases.dataset', 'cases.report_id']) }} as report_key,
    cases.report_id,
    cases.report_id as case_id,
    coalesce(histories.n_versions, 1) as n_versions,
    coalesce(cases.nullified, false) as is_deleted,
    coalesce(histories.received_date, cases.date) as received_date,
    coalesce(histories.received_date_precision, cases.date_precision) as received_date_precision,
    cases.event_date,
    cases.event_date_precision,
    {% for outcome in outcomes %}
        cases.{{ outcome }} as is_{{ outcome }},
    {% endfor %}
    cases.age,
    {{ standard_sex('cases.sex') }} as sex,
    cases.weight_kg,
    upper(cases.country) as country,
    {{ standard_reporter('cases.reporter') }} as reporter,
    cases.report_type,
    cases.sender,
    cases.literature_reference
from cases
left join histories on cases.dataset = histories.dataset and cases.report_id = histories.report_id
