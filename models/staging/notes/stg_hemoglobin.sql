{#- By name, or by LOINC code. HbA1c and the like do not fit. -#}
{%- set hemoglobin =
    '(total|blood|poct?|istat|cbc|fbc)?(ha?emoglobin|hgb|hb)'
    ~ '(hb|hgb|level|total|estimation|concentration|whole|blood|poct?|venous|arterial)*'
    ~ '|hemoglobin(mass|moles)volumein(arterial|venous|capillary|mixedvenous)?blood.*'
    ~ '|7187|205096|303131|303503|303511|303529|557827|592600'
-%}
{%- set gram = '(g|gms?|grams?)(per)?' -%}

with

concepts as (select * from {{ ref('stg_omop__concepts') }}),

results as (
    select
        cast(patient_id as string) as patient_id,
        cast(visit_id as string) as visit_id,
        cast(date as date) as record_date,
        -- A result of `<5` is at most 5. A flag or a unit may follow, as in `6.9 L`.
        try_cast(
            regexp_extract(replace(cast(value as string), ',', '.'), '^[<=* ]*([0-9.]+)', 1)
            as double
        ) as amount,
        coalesce({{ folded('unit') }}, regexp_extract({{ folded('value') }}, 'mmoll', 0)) as unit
    from {{ input_table('ehr_labs') }}
    where {{ fits(folded('test'), hemoglobin) }}

    union all

    select
        cast(person_id as string) as patient_id,
        cast(visit_occurrence_id as string) as visit_id,
        cast(measurement_date as date) as record_date,
        cast(value_as_number as double) as amount,
        case cast(unit_concept_id as bigint)
            when 8713 then 'gdl'
            when 8636 then 'gl'
            when 8753 then 'mmoll'
            else {{ folded('unit_source_value') }}
        end as unit
    from {{ input_table('omop_measurement') }}
    where cast(measurement_concept_id as bigint) = 3000963
        or cast(measurement_concept_id as bigint) in (
            select concepts.concept_id from concepts
            where concepts.vocabulary_id = 'LOINC'
                and {{ fits(folded('concepts.concept_code'), hemoglobin) }}
        )
        or {{ fits(folded('measurement_source_value'), hemoglobin) }}
)

select
    {{ hash_key(['patient_id']) }} as patient_key,
    {{ unless_missing('visit_id') }} as visit_id,
    record_date,
    case
        when {{ fits('unit', gram ~ '(dl|100ml|decilit(er|re))?') }} then amount
        when {{ fits('unit', gram ~ '(l|lit(er|re))') }} then amount / 10
        when unit = 'mmoll' then amount * 1.611e0
        -- With no unit, the value tells g/L from g/dL: no one lives at 25 of either.
        when coalesce(unit, '') in ('', 'na', 'null') then if(amount > 25, amount / 10, amount)
    end as grams_per_dl
from results
where amount > 0
