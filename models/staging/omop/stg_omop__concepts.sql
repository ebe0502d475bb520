select
    cast(concept_id as bigint) as concept_id,
    cast(concept_name as string) as concept_name,
    cast(vocabulary_id as string) as vocabulary_id,
    cast(concept_class_id as string) as concept_class_id,
    cast(concept_code as string) as concept_code
from {{ input_table('omop_concept') }}
-- Concept 0, "No matching concept", marks a record that was not mapped.
where cast(concept_id as bigint) != 0
