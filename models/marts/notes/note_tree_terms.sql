{%- set context_suffix = ' [(](negated|other person|allergy|hypothetical|historical)[)]$' -%}

with

lexicon as (select * from {{ ref('int_note_lexicon') }}),

features as (
    select distinct
        feature,
        {{ replace_all('feature', context_suffix, '') }} as plain_feature
    from {{ ref('note_tree_nodes') }}
    where not is_leaf
),

terms as (
    {% for name, condition in feature_definitions() %}
        select
            {{ name }} as plain_feature,
            concept,
            term
        from lexicon
        where {{ condition }} and kind != 'ignored'
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select distinct
    features.feature,
    terms.concept,
    terms.term
from features
inner join terms on features.plain_feature = terms.plain_feature
order by features.feature, terms.concept, terms.term
