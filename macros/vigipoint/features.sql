{# The covariate that holds a level of `drug_groups` or `event_groups`. #}
{% macro group_covariate(item, level) -%}
    if({{ level }} = 'group', '{{ item }}_group', replace({{ level }}, ' ', '_'))
{%- endmacro %}

{% macro group_covariates() -%}
    {{ return([
        'drug_group', 'atc1', 'atc2', 'atc3', 'atc4',
        'event_group', 'hlt', 'hlgt', 'soc', 'smq', 'smq_broad'
    ]) }}
{%- endmacro %}


{# Covariates of one family say the same thing at different levels of detail. #}
{% macro covariate_family(covariate) -%}
    case {{ covariate }}
        when 'continent' then 'country'
        when 'age_group' then 'age'
        else replace({{ covariate }}, ' range', '')
    end
{%- endmacro %}


{#
    The features that must differ because of how reports were chosen, as (owner, feature_id).
    `criteria` has the features that were asked for: owner, criterion, feature_id. Features of one
    criterion are alternatives.
#}
{% macro defining_features(criteria) -%}
    with chosen as (
        select distinct criteria.owner, criteria.criterion, sources.source_key
        from {{ criteria }} as criteria
        inner join {{ ref('int_feature_sources') }} as sources
            on criteria.feature_id = sources.feature_id
    ),

    sized_choices as (
        select chosen.*, count(*) over (partition by chosen.owner, chosen.criterion) as n_sources
        from chosen
    ),

    sized_features as (
        select feature_id, source_key, count(*) over (partition by feature_id) as n_sources
        from {{ ref('int_feature_sources') }}
    )

    {#- What was chosen, the members of a chosen group, and groups that hold all that was chosen. #}
    select choices.owner, features.feature_id
    from sized_choices as choices
    inner join sized_features as features on choices.source_key = features.source_key
    group by choices.owner, choices.criterion, features.feature_id
    having count(*) = least(min(choices.n_sources), min(features.n_sources))

    union

    {#- To choose one country is to rule out the others. #}
    select asked.owner, related.feature_id
    from (
        select distinct criteria.owner, features.dataset, features.family, features.is_exclusive
        from {{ criteria }} as criteria
        inner join {{ ref('int_features') }} as features on criteria.feature_id = features.feature_id
    ) as asked
    inner join {{ ref('int_features') }} as related
        on asked.dataset = related.dataset and asked.family = related.family
    where asked.is_exclusive or related.covariate = 'missing'
{%- endmacro %}
