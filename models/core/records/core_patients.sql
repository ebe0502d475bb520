-- depends_on: {{ ref('core_record_findings') }}

-- A patient who left and came back has a row for each period.
select
    patient_key,
    patient_id,
    cast({{ agreed_value('if(' ~ is_birth_year('birth_year') ~ ', birth_year, null)') }} as int)
        as birth_year,
    {{ agreed_value('birth_date') }} as birth_date,
    {{ agreed_value('sex') }} as sex
from {{ ref('stg_records__patients') }}
where patient_id is not null
group by patient_key, patient_id
