{{ config(materialized='revertible_table') }}

{%- set outcomes = {
    'is_fatal': 'DE', 'is_life_threatening': 'LT', 'is_hospitalized': 'HO', 'is_disabling': 'DS'
} %}

with

versions as (
    select
        demo.*,
        {{ faers_report_key('demo') }} as report_key,
        -- A legacy report with no case number is a case of its own.
        coalesce(demo.caseid, -demo.primaryid) as case_key
    from {{ source('faers', 'demo') }} as demo
),

-- Most cases have one version, and need no ranking.
histories as (
    select
        case_key,
        count(*) as n_versions,
        -- A case first arrived on the earliest of these dates, over all of its versions.
        min(least(init_fda_dt, fda_dt)) as received_date,
        min_by(
            if(init_fda_dt <= fda_dt or fda_dt is null, init_fda_dt_precision, fda_dt_precision),
            least(init_fda_dt, fda_dt)
        ) as received_date_precision
    from versions
    group by case_key
),

-- The report key orders by id, then by quarter.
latest as (
    select
        versions.*,
        histories.n_versions,
        histories.received_date,
        histories.received_date_precision
    from versions
    inner join histories on versions.case_key = histories.case_key
    where histories.n_versions = 1
    union all
    select
        versions.*,
        histories.n_versions,
        histories.received_date,
        histories.received_date_precision
    from versions
    inner join histories on versions.case_key = histories.case_key
    where histories.n_versions > 1
    qualify
        row_number() over (
            partition by versions.case_key
            order by
                versions.fda_dt desc nulls last,
                versions.caseversion desc nulls last,
                versions.report_key desc
        ) = 1
),

-- Version 11 of case 123 and version 1 of case 1231 have the same id.
shared_ids as (
    select primaryid from versions
    group by primaryid
    having min(caseid) < max(caseid)
),

deleted as (select distinct caseid from {{ source('faers', 'deleted') }}),

outcomes as (
    select
        {% for name, code in outcomes.items() %}
            bool_or(upper(outc.outc_cod) = '{{ code }}') as {{ name }},
        {% endfor %}
        {{ faers_report_key('outc') }} as report_key
    from {{ source('faers', 'outc') }} as outc
    where outc.outc_cod is not null
    group by all
)

select
    'faers' as dataset,
    latest.report_key,
    concat_ws('-', latest.primaryid, if(shared_ids.primaryid is null, null, latest.caseid))
        as report_id,
    cast(latest.caseid as string) as case_id,
    latest.n_versions,
    deleted.caseid is not null as is_deleted,
    latest.received_date,
    latest.received_date_precision,
    latest.event_dt as event_date,
    latest.event_dt_precision as event_date_precision,
    cast(null as date) as start_date,
    case upper(latest.age_cod)
        when 'DEC' then latest.age * 10
        when 'YR' then latest.age
        when 'MON' then latest.age / 12
        when 'WK' then latest.age * 7 / 365.25e0
        when 'DY' then latest.age / 365.25e0
        when 'HR' then latest.age / 24 / 365.25e0
    end as age,
    -- Old quarters have stray codes, such as YR, in this column.
    if(upper(latest.sex) in ('F', 'M'), upper(latest.sex), null) as sex,
    -- The reporter's country comes first because legacy quarters have no other.
    coalesce(nullif(upper(latest.reporter_country), 'COUNTRY NOT SPECIFIED'), latest.occr_country)
        as country,
    case upper(latest.occp_cod)
        when 'MD' then 'physician'
        when 'PH' then 'pharmacist'
        when 'HP' then 'health professional'
        when 'OT' then 'health professional'
        when 'RN' then 'health professional'
        when 'LW' then 'lawyer'
        when 'CN' then 'consumer'
    end as reporter,
    upper(latest.rept_cod) as report_type,
    {% for name in outcomes %}
        coalesce(outcomes.{{ name }}, false) as {{ name }},
    {% endfor %}
    outcomes.report_key is not null as is_serious
from latest
left join deleted on latest.caseid = deleted.caseid
left join shared_ids on latest.primaryid = shared_ids.primaryid
left join outcomes on latest.report_key = outcomes.report_key
