select
    ancestry.descendant_concept_id as concept_id,
    concepts.concept_name as ancestor_name,
    concepts.concept_code as ancestor_code,
    concepts.vocabulary_id as ancestor_vocabulary,
    lower(concepts.concept_class_id) = 'ingredient' as is_ingredient
from {{ source('omop', 'concept_ancestor') }} as ancestry
inner join {{ source('omop', 'concept') }} as concepts
    on ancestry.ancestor_concept_id = concepts.concept_id
where ancestry.ancestor_concept_id != 0
