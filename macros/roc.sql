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

{# One row per term or code of a control, dataset, and event or group that it means. #}
{% macro control_events() -%}
    with

    controls as (
        select distinct kind, code, cast(null as string) as code_system
        from {{ ref('stg_definitions__controls') }}
    ),

    names as (
        select distinct 'event' as side, code as typed
        from controls
    ),

    meanings as ({{ pvmart.meanings_of('names', with_rolled_up_codes=true) }}),

    {#- As in the paper, a code stands for itself alone, without its ancestors or descendants. #}
    concepts as (
        select controls.kind, controls.code, meanings.level, meanings.concept_key
        from controls
        inner join meanings on controls.code = meanings.typed
        where meanings.concept_key is not null
            and (controls.kind = 'reference pair' or not meanings.is_rolled_up)
        union
        select kind, code, 'reported' as level, event_key as concept_key
        from ({{ pvmart.match_codes('controls', with_descendants=false) }}) as matches
        where event_key is not null
    ),

    preferred as (
        select concepts.*, described.dataset
        from concepts
        inner join {{ ref('core_concepts') }} as described
            on concepts.concept_key = described.concept_key
        qualify
            rank() over (
                partition by concepts.kind, concepts.code, described.dataset
                order by {{ pvmart.level_rank('concepts.level') }}
            ) = 1
    ),

    {#- A known effect is ranked among single events, so a group stands for its members. #}
    events as (
        select kind, code, dataset, level, concept_key as event_key
        from preferred
        where kind = 'reference pair' or level = 'reported'
        union
        select preferred.kind, preferred.code, preferred.dataset, 'reported' as level,
            coalesce(codes.event_key, members.member_key) as event_key
        from preferred
        inner join {{ ref('core_concept_members') }} as members
            on preferred.concept_key = members.concept_key
        left join {{ ref('core_codes') }} as codes on members.member_key = codes.code_key
        where preferred.kind = 'known effect'
    ),

    counted as ({{ pvmart.counted_items('event', with_groups=true) }})

    select events.kind, events.code, counted.dataset, events.event_key
    from events
    inner join counted on events.event_key = counted.item_key
{%- endmacro %}
