{{ config(materialized='revertible_table') }}

{%- set shape = {
    'kind': 'string', 'label_name': 'string', 'event': 'string', 'source': 'string',
    'section': 'string', 'text': 'string'
} %}

with

-- A combination's label does not say which ingredient causes a reaction, so it is left out.
-- RxNorm lists a salt beside its ingredient, which does not make a combination.
onsides_drugs as (
    select
        products.label_id,
        nullif(min(ingredients.rxnorm_name), 'Unknown') as drug
    from {{ source('review', 'onsides_label_products') }} as products
    inner join {{ source('review', 'onsides_product_ingredients') }} as links
        on products.rxnorm_product_id = links.product_id
    left join {{ source('review', 'onsides_ingredients') }} as ingredients
        on links.ingredient_id = ingredients.rxnorm_id
    where coalesce(ingredients.rxnorm_term_type, '')
        not in ('Precise Ingredient', 'Multiple Ingredients')
    group by products.label_id
    having count(distinct links.ingredient_id) = 1
),

onsides as (
    select
        drugs.drug,
        terms.meddra_name as event,
        min(
            case effects.label_section
                when 'AR' then 'adverse reactions'
                when 'BW' then 'boxed warning'
                when 'WP' then 'warnings and precautions'
            end
        ) as section
    from {{ source('review', 'onsides_effects') }} as effects
    inner join onsides_drugs as drugs on effects.product_label_id = drugs.label_id
    inner join {{ source('review', 'onsides_terms') }} as terms
        on effects.effect_meddra_id = terms.meddra_id
    where drugs.drug is not null
    group by drugs.drug, terms.meddra_name
),

lower_terms as (
    select distinct
        terms.llt_name,
        hierarchy.pt_name
    from {{ source('vocabularies', 'meddra_llt') }} as terms
    inner join {{ source('vocabularies', 'meddra_hierarchy') }} as hierarchy
        on terms.pt_code = hierarchy.pt_code
)

select {{ in_shape(
    shape, kind="'listed'", label_name=clean_name('drug'), event=clean_name('event'),
    source="'definitions/label_events'"
) }}
from {{ source('definitions', 'label_events') }}

union all

select {{ in_shape(
    shape, kind="'text'", label_name=clean_name('drug'), source='source_file', section='section',
    text='text'
) }}
from {{ source('review', 'label_sections') }}

union all

select {{ in_shape(
    shape, kind="'onsides'", label_name=clean_name('drug'), event=clean_name('event'),
    source="'OnSIDES'", section='section'
) }}
from onsides

union all

select {{ in_shape(
    shape, kind="'lower term'", event=clean_name('pt_name'), text=clean_name('llt_name')
) }}
from lower_terms

union all

select {{ in_shape(shape, kind="'important'", event=clean_name('pt_name')) }}
from {{ source('review', 'important_events') }}
