{# The keys of the sets in `int_report_sets`. #}
{% macro set_key(kind, names) -%}
    {{ pvmart.hash_key(["'" ~ kind ~ "'"] + names) }}
{%- endmacro %}

{#
    The reports that meet every criterion, for each value of `keys`. `hits` has a row for each
    report and feature that was asked for, with its criterion, alternative, n_needed and n_criteria.
    Any alternative meets a criterion, and a combination product needs each of its ingredients.
    Criteria that `are_few`, and numbered from 0 to 62, are counted as bits, which is faster.
#}
{% macro meeting_criteria(hits, keys, are_few=false) -%}
    {%- set columns = 'hits.' ~ (keys + ['report_key']) | join(', hits.') -%}
    select {{ columns }}
    from (
        select {{ columns }}, hits.criterion, hits.n_criteria from {{ hits }} as hits where hits.n_needed = 1
        union all
        select {{ columns }}, hits.criterion, min(hits.n_criteria)
        from {{ hits }} as hits
        where hits.n_needed > 1
        group by {{ columns }}, hits.criterion, hits.alternative
        having count(*) >= min(hits.n_needed)
    ) as hits
    group by {{ columns }}
    having min(hits.n_criteria) = {{
        'bit_count(bit_or(cast(1 as bigint) << hits.criterion))' if are_few else 'count(distinct hits.criterion)'
    }}
{%- endmacro %}

{# The subsets one level below `parents`. A nest with no feature takes its covariate's commonest. #}
{% macro nested_subsets(parents, nests) -%}
    with
    {#- Only the parents that are nested further, so that an unused depth reads no features. #}
    parents as (
        select * from {{ parents }} as parents
        where exists (
            select 1 from {{ nests }} as nests
            where nests.study = parents.study and nests.parent = parents.nest
        )
    ),

    candidates as (
        select
            parents.study,
            concat_ws(', ', nullif(parents.subset, 'all'), features.covariate || '=' || features.value)
                as subset,
            parents.subset as parent,
            nests.name as nest,
            nests.top,
            features.feature_key,
            parents.report_key
        from {{ ref('int_report_features') }} as report_features
        inner join parents on report_features.report_key = parents.report_key
        inner join {{ ref('int_features') }} as features
            on report_features.feature_key = features.feature_key
        inner join {{ nests }} as nests
            on parents.study = nests.study and parents.nest = nests.parent
            and features.covariate = nests.feature_covariate
        where coalesce(nests.feature_key = features.feature_key, true)
    ),

    chosen as (
        select study, subset
        from (
            select study, subset, parent, nest, top, count(*) as n_reports from candidates
            group by study, subset, parent, nest, top
        ) as sizes
        qualify row_number() over (partition by study, parent, nest order by n_reports desc, subset)
            <= coalesce(top, 1e9)
    )

    select
        candidates.study, candidates.subset, candidates.parent, candidates.nest,
        candidates.feature_key, candidates.report_key
    from candidates
    inner join chosen on candidates.study = chosen.study and candidates.subset = chosen.subset
{%- endmacro %}
