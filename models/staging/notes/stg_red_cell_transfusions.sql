{%- set red_cells = '.*(rbc|redcell|redbloodcell|packedcell|erythrocyte|wholeblood).*|prc|blood' -%}
{#- SNOMED, ICD-9 procedure, ICD-10-PCS and HCPCS codes. -#}
{%- set red_cell_codes = '116863004|71493000|9904|302[3-6][03][np][01]|p90(16|21|22|38|39|40)' -%}

with

concepts as (
    select concept_id
    from {{ ref('stg_omop__concepts') }}
    where
        (lower(concept_name) like '%transfusion%' and {{ fits(folded('concept_name'), red_cells) }})
        or (
            vocabulary_id in ('SNOMED', 'ICD9Proc', 'ICD10PCS', 'HCPCS')
            and {{ fits(folded('concept_code'), red_cell_codes) }}
        )
)

select
    {{ hash_key(['cast(patient_id as string)']) }} as patient_key,
    {{ unless_missing('cast(visit_id as string)') }} as visit_id,
    cast(date as date) as record_date,
    cast(units as double) as units
from {{ input_table('ehr_transfusions') }}
where product is null or {{ fits(folded('product'), red_cells) }}

union all

select
    {{ hash_key(['cast(person_id as string)']) }} as patient_key,
    {{ unless_missing('cast(visit_occurrence_id as string)') }} as visit_id,
    cast(procedure_date as date) as record_date,
    coalesce(nullif(cast(quantity as double), 0), 1) as units
from {{ input_table('omop_procedure_occurrence') }}
where cast(procedure_concept_id as bigint) in (select concepts.concept_id from concepts)
    or cast(procedure_source_concept_id as bigint) in (select concepts.concept_id from concepts)
    or {{ fits(folded('procedure_source_value'), red_cell_codes) }}
