with

conditions as (
    select
        cast(condition_occurrence_id as string) as record_id,
        {{ hash_key(['cast(person_id as string)']) }} as patient_key,
        cast(condition_concept_id as bigint) as concept_id,
        cast(condition_source_concept_id as bigint) as source_concept_id,
        cast(condition_source_value as string) as source_value,
        cast(condition_start_date as date) as event_date,
        cast(visit_occurrence_id as string) as visit_id
    from {{ input_table('omop_condition_occurrence') }}
)

select
    *,
    {{ hash_key(['concept_id', 'source_concept_id', 'source_value']) }} as code_key
from conditions
