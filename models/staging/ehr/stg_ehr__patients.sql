select
    {{ unless_missing('patient_id') }} as patient_id,
    coalesce(birth_year, year(birth_date)) as birth_year,
    birth_date,
    {{ standard_sex('sex') }} as sex,
    start_date,
    end_date
from {{ input_table('ehr_patients') }}
