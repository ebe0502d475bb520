{{ config(materialized='revertible_table') }}

{%- set outcomes = {
    'is_fatal': 'DE', 'is_life_threatening': 'LT', 'is_hospitalized': 'HO', 'is_disabling': 'DS'
} %}
{%- set kept_columns = [
    'primaryid', 'caseversion', 'event_dt', 'init_fda_dt', 'init_fda_dt_precision', 'fda_dt',
    'fda_dt_precision', 'rept_cod', 'age', 'age_cod', 'sex', 'occp_cod', 'reporter_country',
    'occr_country', 'wt', 'wt_cod', 'mfr_sndr', 'lit_ref'
] %}

with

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

versions as (
    select
        {% for column in kept_columns %}
            demo.{{ column }},
        {% endfor %}
        {{ faers_report_key('demo') }} as report_key,
        {{ unpadded_precision('demo.event_dt') }} as event_dt_precision,
        coalesce(renumbered.caseid, demo.caseid) as caseid,
        -- A legacy report with no case number is a case of its own.
        coalesce(renumbered.caseid, demo.caseid, -demo.primaryid) as case_key
    from {{ source('faers', 'demo') }} as demo
    left join renumbered
        on renumbered.primaryid = if({{ is_legacy_quarter('demo') }}, demo.primaryid, null)
    left join {{ padded_quarters() }} as padded on demo.quarter_number = padded.quarter_number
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
