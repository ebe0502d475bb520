select
    person_id as patient_id,
    year_of_birth as birth_year,
    try_cast(
        cast(year_of_birth as string) || '-' || cast(month_of_birth as string)
        || '-' || cast(day_of_birth as string) as date
    ) as birth_date,
    case gender_concept_id
        when 8532 then 'F'
        when 8507 then 'M'
        else {{ standard_sex('gender_source_value') }}
    end as sex
from {{ input_table('omop_person') }}
