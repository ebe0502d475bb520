{# The measures that have a rule for a signal. #}
{% macro signal_methods() -%}
    {{ return(['ror', 'prr', 'ic', 'ebgm', 'ic_delta']) }}
{%- endmacro %}


{# The scores that ROC analysis ranks by. #}
{% macro roc_methods() -%}
    {{ return([
        'ror', 'ror_lower', 'prr', 'prr_lower', 'ic', 'ic_lower', 'ebgm', 'ebgm_lower',
        'ic_delta_lower'
    ]) }}
{%- endmacro %}


{# Whether the row's `dataset` has this method at all. #}
{% macro method_applies(method) -%}
    {%- if method.startswith('ic_delta') -%}
        dataset = {{ pvmart.quote_text(pvmart.risk_dataset()) }}
    {%- elif method.startswith('ebgm') -%}
        dataset in (
            select priors.dataset from {{ ref('int_priors') }} as priors
            where priors.status = 'fitted'
        )
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}

{# One row per dataset and drug or event that is on a counted report. #}
{% macro counted_items(side) -%}
    {%- for margins in ['int_report_margins', 'int_record_margins'] %}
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
        controls.is_positive
    from {{ ref('stg_definitions__controls') }} as controls
    left join ingredients on controls.drug_name = ingredients.typed
{%- endmacro %}

{# One row per dataset and drug or group of a control that has counted reports there. #}
{% macro control_drugs() -%}
    select distinct margins.dataset, concepts.label as ingredient, concepts.concept_key as drug_key
    from {{ ref('core_concepts') }} as concepts
    inner join (
        select dataset, item_key from {{ ref('int_report_group_margins') }} where side = 'drug'
        union
        select dataset, item_key from {{ ref('int_record_group_margins') }} where side = 'drug'
    ) as margins on concepts.concept_key = margins.item_key
    where concepts.label in (
        select definitions.ingredient from ({{ pvmart.control_definitions() }}) as definitions
    )
{%- endmacro %}
