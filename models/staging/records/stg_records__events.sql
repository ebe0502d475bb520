select
    'events' as record_table,
    cast(null as string) as record_id,
    {{ hash_key(['patient_id']) }} as patient_key,
    {{ hash_key(['code', 'code_system']) }} as code_key,
    code,
    code_system,
    description,
    cast(null as bigint) as concept_id,
    cast(null as bigint) as source_concept_id,
    date as event_date,
    visit_id
from {{ source('ehr', 'events') }}

union all

select
    'condition_occurrence' as record_table,
    condition_occurrence_id as record_id,
    {{ hash_key(['person_id']) }} as patient_key,
    {{ hash_key([
        'condition_concept_id', 'condition_source_concept_id', 'condition_source_value'
    ]) }} as code_key,
    condition_source_value as code,
    null as code_system,
    null as description,
    condition_concept_id as concept_id,
    condition_source_concept_id as source_concept_id,
    condition_start_date as event_date,
    visit_occurrence_id as visit_id
from {{ source('omop', 'condition_occurrence') }}
