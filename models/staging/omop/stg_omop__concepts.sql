select
    concept_id,
    concept_name,
    vocabulary_id,
    concept_class_id,
    concept_code
from {{ input_table('omop_concept') }}
-- Concept 0, "No matching concept", marks a record that was not mapped.
where concept_id != 0
