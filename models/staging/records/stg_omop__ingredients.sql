select
    ancestry.descendant_concept_id as concept_id,
    concepts.concept_name
from {{ source('omop', 'concept_ancestor') }} as ancestry
inner join {{ source('omop', 'concept') }} as concepts
    on ancestry.ancestor_concept_id = concepts.concept_id
where lower(concepts.concept_class_id) = 'ingredient'
