with

reports as (select * from {{ input_table('vaers_data') }})

select
    -- Negative, to stay apart from the keys of FAERS.
    -vaers_id as report_key,
    cast(vaers_id as string) as report_id,
    report_order,
    recvdate as received_date,
    vax_date as vaccination_date,
    onset_date as event_date,
    -- CAGE_MO is a fraction of a year, despite its name.
    coalesce(age_yrs, cage_yr + coalesce(cage_mo, 0)) as age,
    {{ standard_sex('sex') }} as sex,
    if(is_domestic and upper(state) is distinct from 'FR', 'US', null) as country,
    coalesce(died, false) as is_fatal,
    coalesce(l_threat, false) as is_life_threatening,
    coalesce(hospital or x_stay, false) as is_hospitalized,
    coalesce(disable, false) as is_disabling,
    coalesce(died or l_threat or hospital or x_stay or disable or birth_defect, false) as is_serious
from reports
