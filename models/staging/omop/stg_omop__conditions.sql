with

conditions as (
    select
        condition_occurrence_id as record_id,
        {{ hash_key(['person_id']) }} as patient_key,
        condition_concept_id as concept_id,
        condition_source_concept_id as source_concept_id,
        condition_source_value as source_value,
        condition_start_date as event_date,
        visit_occurrence_id as visit_id
    from {{ input_table('omop_condition_occurrence') }}
)

select
    *,
    {{ hash_key(['concept_id', 'source_concept_id', 'source_value']) }} as code_key
from conditions
