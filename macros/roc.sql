{# The scores that ROC ranks by: each method's estimate and lower limit, with its description. #}
{% macro roc_scores() -%}
    {%- set scores = {} -%}
    {%- for method, about in pvmart.estimation_methods().items() -%}
        {%- do scores.update({method: about, method ~ '_lower': about}) -%}
    {%- endfor -%}
    {{ return(scores) }}
{%- endmacro %}

{# An aggregate over rows of estimates: the highest of one such score, on its method's own scale. #}
{% macro best_score(score) -%}
    {%- set method = score.removesuffix('_lower') -%}
    {%- set best = "max(case when method = '%s' then %s end)"
        | format(method, score | replace(method, 'estimate')) -%}
    {{ 'log2(%s)' | format(best) if pvmart.estimation_methods()[method].is_log2 else best }}
{%- endmacro %}

{# The rows of `keyed_estimates` for the controls' drugs, each with its ingredient. #}
{% macro control_estimates() -%}
    select estimates.*, drugs.ingredient
    from ({{ pvmart.keyed_estimates() }}) as estimates
    inner join ({{ pvmart.control_drugs() }}) as drugs
        on estimates.dataset = drugs.dataset and estimates.drug_key = drugs.drug_key
{%- endmacro %}

{# One row per dataset and drug or event that is on a counted report. #}
{% macro counted_items(side, with_groups=false) -%}
    {#- The records' group margins lack the single events when there is no group of drugs. #}
    {%- for margins in ['int_record_margins'] + (
        ['int_report_group_margins', 'int_record_group_margins'] if with_groups else ['int_report_margins']
    ) %}
    select dataset, item_key from {{ ref(margins) }} where side = '{{ side }}'
    {{ 'union' if not loop.last }}
    {%- endfor %}
{%- endmacro %}

{# One row per control and ingredient. A reference pair on a combination product stays one item. #}
{% macro control_definitions() -%}
    with
    drug_names as (
        select distinct 'drug' as side, drug_name as typed from {{ ref('stg_definitions__controls') }}
    ),

    {#- Failing the vocabularies, a name means what it does in the data, or else itself. #}
    ingredients as (
        select distinct meanings.typed, coalesce(parts.name, meanings.label) as ingredient
        from ({{ pvmart.meanings_of('drug_names') }}) as meanings
        left join {{ ref('core_concept_members') }} as members
            on meanings.concept_key = members.concept_key and members.level = 'combination'
        left join {{ ref('core_items') }} as parts on members.member_key = parts.concept_key
        qualify rank() over (
            partition by meanings.typed order by meanings.level = 'group' desc, meanings.dataset is null desc
        ) = 1
    )

    select distinct
        controls.kind,
        controls.reference_set,
        case
            when controls.kind = 'reference pair'
                and min(ingredients.ingredient) over (partition by controls.drug_name)
                != max(ingredients.ingredient) over (partition by controls.drug_name)
                then controls.drug_name
            else coalesce(ingredients.ingredient, controls.drug_name)
        end as drug,
        coalesce(ingredients.ingredient, controls.drug_name) as ingredient,
        controls.outcome,
        controls.code,
        controls.is_positive,
        controls.true_ratio
    from {{ ref('stg_definitions__controls') }} as controls
    left join ingredients on controls.drug_name = ingredients.typed
{%- endmacro %}

{# One row per dataset and drug or group of a control that has counted reports there. #}
{% macro control_drugs() -%}
    select distinct margins.dataset, concepts.label as ingredient, concepts.concept_key as drug_key
    from {{ ref('core_concepts') }} as concepts
    inner join ({{ pvmart.counted_items('drug', with_groups=true) }}) as margins
        on concepts.concept_key = margins.item_key
    where concepts.label in (
        select definitions.ingredient from ({{ pvmart.control_definitions() }}) as definitions
    )
{%- endmacro %}
