select
    cast(person_id as string) as patient_id,
    cast(year_of_birth as bigint) as birth_year,
    try_cast(
        cast(year_of_birth as string) || '-' || cast(month_of_birth as string)
        || '-' || cast(day_of_birth as string) as date
    ) as birth_date,
    case cast(gender_concept_id as bigint)
        when 8532 then 'F'
        when 8507 then 'M'
        else {{ standard_sex('cast(gender_source_value as string)') }}
    end as sex
from {{ input_table('omop_person') }}
