{%- set month_of_birth =
    "cast(year_of_birth as string) || '-' || cast(month_of_birth as string) || '-'"
-%}

select
    'patients' as record_table,
    {{ hash_key(['patient_id']) }} as patient_key,
    patient_id,
    coalesce(birth_year, year(birth_date)) as birth_year,
    birth_date,
    {{ standard_sex('sex') }} as sex,
    start_date,
    end_date
from {{ source('ehr', 'patients') }}

union all

select
    'person' as record_table,
    {{ hash_key(['person_id']) }} as patient_key,
    person_id as patient_id,
    coalesce(year_of_birth, year(birth_datetime)) as birth_year,
    coalesce(
        try_cast({{ month_of_birth }} || cast(day_of_birth as string) as date),
        if(year(birth_datetime) != year_of_birth, null, birth_datetime),
        try_cast({{ month_of_birth }} || '15' as date)
    ) as birth_date,
    case gender_concept_id
        when 8532 then 'F'
        when 8507 then 'M'
        else {{ standard_sex('gender_source_value') }}
    end as sex,
    null as start_date,
    null as end_date
from {{ source('omop', 'person') }}

union all

-- A period alone makes no patient, so it has no id.
select
    'observation_period' as record_table,
    {{ hash_key(['person_id']) }} as patient_key,
    null as patient_id,
    null as birth_year,
    null as birth_date,
    null as sex,
    observation_period_start_date as start_date,
    observation_period_end_date as end_date
from {{ source('omop', 'observation_period') }}
