{#- By name, or by LOINC code. HbA1c and the like do not fit. -#}
{%- set hemoglobin =
    '(total|blood|poct?|istat|cbc|fbc)?(ha?emoglobin|hgb|hb)'
    ~ '(hb|hgb|level|total|estimation|concentration|whole|blood|poct?|venous|arterial)*'
    ~ '|hemoglobin(mass|moles)volumein(arterial|venous|capillary|mixedvenous)?blood.*'
    ~ '|7187|205096|303131|303503|303511|303529|557827|592600'
-%}
{%- set inr =
    '(pt|poct?)?(inr|internationalnormali[sz]edratio)(pt|poct?|inr|in.+)?|63016|347146'
-%}
{%- set gram = '(g|gms?|grams?)(per)?' -%}
{%- set red_cells = '.*(rbc|redcell|redbloodcell|packedcell|erythrocyte|wholeblood).*|prc|blood' -%}
{#- SNOMED, ICD-9 procedure, ICD-10-PCS and HCPCS codes. -#}
{%- set red_cell_codes = '116863004|71493000|9904|302[3-6][03][np][01]|p90(16|21|22|38|39|40)' -%}

with

concepts as (select * from {{ ref('stg_omop__concepts') }}),

red_cell_concepts as (
    select concept_id
    from concepts
    where
        (lower(concept_name) like '%transfusion%' and {{ fits(folded('concept_name'), red_cells) }})
        or (
            vocabulary_id in ('SNOMED', 'ICD9Proc', 'ICD10PCS', 'HCPCS')
            and {{ fits(folded('concept_code'), red_cell_codes) }}
        )
),

-- The vocabulary files blood products under devices, and giving them under procedures.
omop_transfusions as (
    {% for table, prefix, date in [
        ('procedure_occurrence', 'procedure', 'procedure_date'),
        ('device_exposure', 'device', 'device_exposure_start_date')
    ] %}
        select
            person_id,
            visit_occurrence_id,
            {{ date }} as record_date,
            sum(coalesce(nullif(quantity, 0), 1)) as units
        from {{ source('omop', table) }}
        where {{ prefix }}_concept_id in (select red.concept_id from red_cell_concepts as red)
            or {{ prefix }}_source_concept_id in (
                select red.concept_id from red_cell_concepts as red
            )
            or {{ fits(folded(prefix ~ '_source_value'), red_cell_codes) }}
        group by all
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

results as (
    select
        patient_id,
        visit_id,
        date as record_date,
        -- A result of `<5` is at most 5. A flag or a unit may follow, as in `6.9 L`.
        try_cast(
            regexp_extract(replace(value, ',', '.'), '^[<=* ]*([0-9.]+([eE][-+]?[0-9]+)?)', 1)
            as double
        ) as amount,
        coalesce({{ folded('unit') }}, regexp_extract({{ folded('value') }}, 'mmoll', 0)) as unit,
        {{ fits(folded('test'), inr) }} as is_inr
    from {{ source('ehr', 'labs') }}
    where {{ fits(folded('test'), hemoglobin ~ '|' ~ inr) }}

    union all

    select
        person_id as patient_id,
        visit_occurrence_id as visit_id,
        measurement_date as record_date,
        value_as_number as amount,
        case unit_concept_id
            when 8713 then 'gdl'
            when 8636 then 'gl'
            when 8753 then 'mmoll'
            else {{ folded('unit_source_value') }}
        end as unit,
        coalesce(
            measurement_concept_id = 3022217 or {{ fits(folded('measurement_source_value'), inr) }},
            false
        ) as is_inr
    from {{ source('omop', 'measurement') }}
    where measurement_concept_id in (3000963, 3022217)
        or measurement_concept_id in (
            select concepts.concept_id from concepts
            where concepts.vocabulary_id = 'LOINC'
                and {{ fits(folded('concepts.concept_code'), hemoglobin) }}
        )
        or {{ fits(folded('measurement_source_value'), hemoglobin ~ '|' ~ inr) }}
)

select
    {{ hash_key(['patient_id']) }} as patient_key,
    visit_id,
    record_date,
    case
        when is_inr then null
        when {{ fits('unit', gram ~ '(dl|100ml|decilit(er|re))?') }} then amount
        when {{ fits('unit', gram ~ '(l|lit(er|re))') }} then amount / 10
        when unit = 'mmoll' then amount * 1.611e0
        -- With no unit, the value tells g/L from g/dL: no one lives at 25 of either.
        when coalesce(unit, '') = '' then if(amount > 25, amount / 10, amount)
    end as grams_per_dl,
    cast(null as double) as units,
    if(is_inr, amount, null) as inr
from results
where amount > 0

union all

select
    {{ hash_key(['patient_id']) }} as patient_key,
    visit_id,
    date as record_date,
    null as grams_per_dl,
    units,
    null as inr
from {{ source('ehr', 'transfusions') }}
where product is null or {{ fits(folded('product'), red_cells) }}

union all

-- A site may record the same units in both tables.
select
    {{ hash_key(['person_id']) }} as patient_key,
    visit_occurrence_id as visit_id,
    record_date,
    null as grams_per_dl,
    max(units) as units,
    null as inr
from omop_transfusions
group by person_id, visit_occurrence_id, record_date
