-- depends_on: {{ ref('int_record_findings') }}
with

concepts as (select * from {{ ref('stg_omop__concepts') }}),

written as (
    select distinct
        spelling_key,
        name
    from {{ ref('stg_ehr__prescriptions') }}
),

used_concepts as (
    select distinct concept_id from {{ ref('stg_omop__drug_exposures') }}
    where concept_id != 0
),

ingredients as (
    select
        ancestry.descendant_concept_id as concept_id,
        concepts.concept_name
    from {{ input_table('omop_concept_ancestor') }} as ancestry
    inner join concepts on ancestry.ancestor_concept_id = concepts.concept_id
    where lower(concepts.concept_class_id) = 'ingredient'
),

spellings as (
    select
        spelling_key,
        {{ unless_missing(clean_name('name')) }} as name
    from written

    union all

    select
        used_concepts.concept_id as spelling_key,
        coalesce(
            {{ clean_name('ingredients.concept_name') }},
            {{ clean_name('concepts.concept_name') }},
            concat('concept ', used_concepts.concept_id)
        ) as name
    from used_concepts
    left join ingredients on used_concepts.concept_id = ingredients.concept_id
    left join concepts on used_concepts.concept_id = concepts.concept_id
)

select distinct * from spellings
where name is not null
