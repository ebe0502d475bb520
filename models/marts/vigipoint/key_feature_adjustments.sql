{%- set covariates = adjusting_covariates() -%}
{%- set threshold = number_var('key_feature_threshold', 0, 100) -%}

with

comparisons as (select * from {{ ref('int_comparisons') }}),

features as (select * from {{ ref('int_features') }}),

strata as (select * from {{ ref('int_key_feature_strata') }}),

-- A comparator is its pool less the subset.
sides as (
    select
        comparisons.subset_key,
        comparisons.comparator,
        {% for name in covariates %}
            strata.level_{{ loop.index }},
        {% endfor %}
        strata.feature_key,
        0 as in_subset,
        strata.n_reports as in_comparator
    from comparisons
    inner join strata on comparisons.pool_key = strata.set_key

    union all

    select
        comparisons.subset_key,
        comparisons.comparator,
        {% for name in covariates %}
            strata.level_{{ loop.index }},
        {% endfor %}
        strata.feature_key,
        strata.n_reports as in_subset,
        -strata.n_reports as in_comparator
    from comparisons
    inner join strata on comparisons.subset_key = strata.set_key
),

-- US reports cannot be compared with those of other countries within a country.
{% for name in covariates %}
    shared_levels_{{ loop.index }} as (
        select
            subset_key,
            comparator
        from sides
        where feature_key = 0 and level_{{ loop.index }} != 0
        group by subset_key, comparator, level_{{ loop.index }}
        having sum(in_subset) > 0 and sum(in_comparator) > 0
    ),

    shared_{{ loop.index }} as (select distinct * from shared_levels_{{ loop.index }}),

    adjuster_{{ loop.index }} as (
        select distinct
            dataset,
            family
        from features
        where covariate = {{ quote_text(name) }}
    ),
{% endfor %}

-- A feature is never adjusted for itself.
key_comparisons as (
    select
        comparisons.study,
        comparisons.dataset,
        comparisons.subset,
        comparisons.comparator,
        features.covariate,
        features.value,
        {% for name in covariates %}
            {%- set i = loop.index %}
            shared_{{ i }}.comparator is not null
            and adjuster_{{ i }}.family != features.family as uses_{{ i }},
        {% endfor %}
        scores.subset_key,
        scores.feature_key,
        scores.missing_key,
        {{ verdict() }} as verdict
    from {{ ref('int_key_feature_verdicts') }} as verdicts
    inner join {{ ref('int_key_feature_scores') }} as scores
        on verdicts.subset_key = scores.subset_key and verdicts.feature_key = scores.feature_key
    inner join comparisons
        on scores.subset_key = comparisons.subset_key and scores.comparator = comparisons.comparator
    inner join features on verdicts.feature_key = features.feature_key
    {% for name in covariates %}
        {%- set i = loop.index %}
        left join shared_{{ i }}
            on scores.subset_key = shared_{{ i }}.subset_key
            and scores.comparator = shared_{{ i }}.comparator
        left join adjuster_{{ i }} on features.dataset = adjuster_{{ i }}.dataset
    {% endfor %}
    where verdicts.is_key
),

-- Reports without the feature are all reports, less those with it and those that cannot tell.
terms as (
    {% for counted, with_it, without_it in [
        ('0', 0, 1), ('feature_key', 1, -1), ('missing_key', 0, -1)
    ] %}
        select
            *,
            {{ counted }} as counted_key,
            {{ with_it }} as with_it,
            {{ without_it }} as without_it
        from key_comparisons
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

cells as (
    select
        terms.subset_key,
        terms.comparator,
        terms.feature_key,
        {% for name in covariates %}
            {%- set i = loop.index %}
            if(terms.uses_{{ i }}, sides.level_{{ i }}, 0) as level_{{ i }},
        {% endfor %}
        cast(sum(terms.with_it * sides.in_subset) as double) as a,
        cast(sum(terms.without_it * sides.in_subset) as double) as b,
        cast(sum(terms.with_it * sides.in_comparator) as double) as c,
        cast(sum(terms.without_it * sides.in_comparator) as double) as d
    from terms
    inner join sides
        on terms.subset_key = sides.subset_key
        and terms.comparator = sides.comparator
        and terms.counted_key = sides.feature_key
    group by all
),

pooled as (
    select
        subset_key,
        comparator,
        feature_key,
        count(*) as n_strata,
        cast(sum(a + b) as bigint) as n_subset_compared,
        -- Where every stratum points one way the ratio is zero or infinite, and this gives the way.
        sign(sum(a * d)) - sign(sum(b * c)) as unopposed,
        {{ mantel_haenszel('adjusted_or', 'a', 'b', 'c', 'd') }}
    from cells
    where a + b > 0 and c + d > 0
    group by subset_key, comparator, feature_key
),

judged as (
    select
        key_comparisons.*,
        pooled.n_strata,
        pooled.n_subset_compared,
        pooled.adjusted_or,
        pooled.adjusted_or_lower,
        pooled.adjusted_or_upper,
        key_comparisons.verdict * case
            when pooled.adjusted_or is null then pooled.unopposed
            when pooled.adjusted_or_lower > 1 then 1
            when pooled.adjusted_or_upper < 1 then -1
            else 0
        end as agreement
    from key_comparisons
    left join pooled
        on key_comparisons.subset_key = pooled.subset_key
        and key_comparisons.comparator = pooled.comparator
        and key_comparisons.feature_key = pooled.feature_key
)

select
    study,
    dataset,
    subset,
    comparator,
    covariate,
    value,
    concat_ws(
        ', ',
        {% for name in covariates %}
            if(uses_{{ loop.index }}, {{ quote_text(name) }}, null),
        {% endfor %}
        cast(null as string)
    ) as adjusted_for,
    coalesce(n_strata, 0) as n_strata,
    coalesce(n_subset_compared, 0) as n_subset_compared,
    adjusted_or,
    adjusted_or_lower,
    adjusted_or_upper,
    case
        when agreement is null then 'not comparable'
        when agreement < 0 then 'reversed'
        when agreement = 0 or abs(log2(adjusted_or)) < {{ threshold }} then 'removed'
        else 'holds'
    end as adjustment
from judged
order by study, subset, covariate, value, comparator
