select
    concept_id,
    concept_name,
    vocabulary_id,
    concept_class_id,
    concept_code
from {{ source('omop', 'concept') }}
-- Concept 0, "No matching concept", marks a record that was not mapped.
where concept_id != 0

union all

select
    null as concept_id,
    name as concept_name,
    vocabulary as vocabulary_id,
    null as concept_class_id,
    code as concept_code
from {{ source('ehr', 'icd_names') }}
