with

demo as (select * from {{ input_table('faers_demo') }})

select
    {{ faers_report_key() }} as report_key,
    primaryid as report_number,
    caseid as case_number,
    caseversion as case_version,
    fda_dt as version_date,
    -- A case first arrived on the earliest of these dates, over all of its versions.
    least(init_fda_dt, fda_dt) as first_date,
    if(init_fda_dt <= fda_dt or fda_dt is null, init_fda_dt_precision, fda_dt_precision)
        as first_date_precision,
    event_dt as event_date,
    event_dt_precision as event_date_precision,
    case upper(age_cod)
        when 'DEC' then age * 10
        when 'YR' then age
        when 'MON' then age / 12
        when 'WK' then age * 7 / 365.25e0
        when 'DY' then age / 365.25e0
        when 'HR' then age / 24 / 365.25e0
    end as age,
    -- Old quarters have stray codes, such as YR, in this column.
    if(upper(sex) in ('F', 'M'), upper(sex), null) as sex,
    -- The reporter's country comes first because legacy quarters have no other.
    coalesce(nullif(upper(reporter_country), 'COUNTRY NOT SPECIFIED'), occr_country) as country,
    case upper(occp_cod)
        when 'MD' then 'physician'
        when 'PH' then 'pharmacist'
        when 'HP' then 'health professional'
        when 'OT' then 'health professional'
        when 'RN' then 'health professional'
        when 'LW' then 'lawyer'
        when 'CN' then 'consumer'
    end as reporter,
    upper(rept_cod) as report_type
from demo
