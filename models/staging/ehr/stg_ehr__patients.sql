select
    {{ unless_missing('cast(patient_id as string)') }} as patient_id,
    coalesce(cast(birth_year as bigint), year(cast(birth_date as date))) as birth_year,
    cast(birth_date as date) as birth_date,
    {{ standard_sex('cast(sex as string)') }} as sex,
    cast(start_date as date) as start_date,
    cast(end_date as date) as end_date
from {{ input_table('ehr_patients') }}
