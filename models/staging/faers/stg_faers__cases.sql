{{ config(materialized='revertible_table') }}

{%- set outcomes = {
    'is_fatal': 'DE', 'is_life_threatening': 'LT', 'is_hospitalized': 'HO', 'is_disabling': 'DS'
} %}
{%- set kept_columns = [
    'primaryid', 'caseversion', 'event_dt', 'fda_dt', 'rept_cod', 'age', 'age_cod', 'sex',
    'occp_cod', 'reporter_country', 'occr_country', 'wt', 'wt_cod', 'mfr_sndr', 'lit_ref'
] %}

{#- As a CTE, every column of every version would be held in memory. #}
{%- set versions %}
    select
        demo.{{ kept_columns | join(', demo.') }},
        {{ faers_report_key('demo') }} as report_key,
        {{ unpadded_precision('demo.event_dt') }} as event_dt_precision,
        least(demo.init_fda_dt, demo.fda_dt) as arrival,
        case
            when demo.init_fda_dt <= demo.fda_dt or demo.fda_dt is null
                then demo.init_fda_dt_precision
            else demo.fda_dt_precision
        end as arrival_precision,
        coalesce(renumbered.caseid, demo.caseid) as caseid,
        -- A legacy report with no case number is a case of its own.
        coalesce(renumbered.caseid, demo.caseid, -demo.primaryid) as case_key
    from {{ source('faers', 'demo') }} as demo
    left join renumbered
        on renumbered.primaryid = if({{ is_legacy_quarter('demo') }}, demo.primaryid, null)
    left join padded on demo.quarter_number = padded.quarter_number
{%- endset %}

with

padded as {{ padded_quarters() }},

-- A legacy report could be published again under a corrected case number.
renumbered as (
    select
        demo.primaryid,
        max_by(demo.caseid, demo.quarter_number) filter (where demo.caseid is not null) as caseid
    from {{ source('faers', 'demo') }} as demo
    where {{ is_legacy_quarter('demo') }}
    group by demo.primaryid
    having count(*) > 1
),

numbered as ({{ versions }}),

-- Most cases have one version, and need no ranking.
revised as (
    select case_key from numbered
    group by case_key
    having count(*) > 1
),

latest as (
    select
        versions.*,
        cast(1 as bigint) as n_versions,
        versions.arrival as received_date,
        versions.arrival_precision as received_date_precision
    from ({{ versions }}) as versions
    anti join revised on versions.case_key = revised.case_key
    union all
    select
        *,
        count(*) over (partition by case_key) as n_versions,
        -- A case first arrived on the earliest date of any of its versions.
        min(arrival) over (partition by case_key) as received_date,
        min_by(arrival_precision, arrival) over (partition by case_key) as received_date_precision
    from ({{ versions }}) as versions
    where case_key in (select revised.case_key from revised)
    -- The report key orders by id, then by quarter.
    qualify
        row_number() over (
            partition by case_key
            order by fda_dt desc nulls last, caseversion desc nulls last, report_key desc
        ) = 1
),

-- Version 11 of case 123 and version 1 of case 1231 have the same id.
shared_ids as (
    select primaryid from numbered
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
    case upper(latest.age_cod)
        when 'DEC' then latest.age * 10
        when 'YR' then latest.age
        when 'MON' then latest.age / 12
        when 'WK' then latest.age * 7 / 365.25e0
        when 'DY' then latest.age / 365.25e0
        when 'HR' then latest.age / 24 / 365.25e0
        when 'MIN' then latest.age / 60 / 24 / 365.25e0
        when 'SEC' then latest.age / 3600 / 24 / 365.25e0
    end as age,
    -- Old quarters have stray codes, such as YR, in this column.
    if(upper(latest.sex) in ('F', 'M'), upper(latest.sex), null) as sex,
    -- The reporter's country comes first because legacy quarters have no other.
    coalesce(nullif(upper(latest.reporter_country), 'COUNTRY NOT SPECIFIED'), latest.occr_country)
        as country,
    {{ standard_reporter('latest.occp_cod', otherwise='null') }} as reporter,
    case upper(latest.wt_cod)
        when 'KG' then latest.wt
        when 'LBS' then latest.wt * 0.45359237e0
        when 'GMS' then latest.wt / 1000
    end as weight_kg,
    latest.mfr_sndr as sender,
    latest.lit_ref as literature_reference,
    upper(latest.rept_cod) as report_type,
    {% for name in outcomes %}
        coalesce(outcomes.{{ name }}, false) as {{ name }},
    {% endfor %}
    outcomes.report_key is not null as is_serious
from latest
left join deleted on latest.caseid = deleted.caseid
left join shared_ids on latest.primaryid = shared_ids.primaryid
left join outcomes on latest.report_key = outcomes.report_key
