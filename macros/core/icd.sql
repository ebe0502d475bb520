{# One row per `code_system` and `stem` of ICD. WHO's words come before those of ICD-10-CM. #}
{% macro icd_descriptions() -%}
    (
        select
            if(vocabulary_id = 'ICD9CM', 'icd9', 'icd10') as code_system,
            replace(concept_code, '.', '') as stem,
            lower(coalesce(min(if(vocabulary_id = 'ICD10', concept_name, null)), min(concept_name)))
                as description
        from {{ ref('stg_omop__concepts') }}
        where concept_id is null
        group by all
    )
{%- endmacro %}
