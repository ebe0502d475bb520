-- depends_on: {{ ref('int_record_findings') }}
with

patients as (
    {% for source in [ref('stg_ehr__patients'), ref('stg_omop__persons')] %}
        select
            patient_id,
            birth_year,
            birth_date,
            sex
        from {{ source }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

-- A patient who left and came back has a row for each period.
select
    {{ hash_key(['patient_id']) }} as patient_key,
    patient_id,
    cast({{ agreed_value('if(birth_year between 1800 and 2200, birth_year, null)') }} as int)
        as birth_year,
    {{ agreed_value('birth_date') }} as birth_date,
    {{ agreed_value('sex') }} as sex
from patients
where patient_id is not null
group by patient_id
