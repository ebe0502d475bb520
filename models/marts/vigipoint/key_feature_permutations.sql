{%- set n_permutations = whole_number_var('key_feature_permutations', 0, 10000) -%}

with

verdicts as (select * from {{ ref('int_key_feature_verdicts') }}),

subsets as (
    select distinct
        study,
        dataset,
        subset,
        subset_key,
        n_subset
    from {{ ref('int_comparisons') }}
),

found as (
    select
        subsets.*,
        {% for suffix in level_suffixes() %}
            count(*) filter (where verdicts.is_key{{ suffix }}) as n_key_features{{ suffix }},
        {% endfor %}
        count(*) filter (where not verdicts.is_defining) as n_features
    from subsets
    left join verdicts on subsets.subset_key = verdicts.subset_key
    group by all
),

-- Shuffled features are judged by the very rule that judges the real ones.
shuffled_verdicts as (
    select
        {% for suffix in level_suffixes() %}
            {{ is_unanimous(verdict(suffix)) }} as is_key{{ suffix }},
        {% endfor %}
        subset_key,
        permutation,
        feature_key
    from {{ ref('int_chance_features') }}
    group by subset_key, permutation, feature_key
),

permutations as (
    select
        {% for suffix in level_suffixes() %}
            count(*) filter (where shuffled.is_key{{ suffix }}) as n_key{{ suffix }},
        {% endfor %}
        shuffled.subset_key
    from shuffled_verdicts as shuffled
    left join verdicts
        on shuffled.subset_key = verdicts.subset_key and shuffled.feature_key = verdicts.feature_key
    where verdicts.is_defining is not true
    group by shuffled.subset_key, shuffled.permutation
),

chance as (
    select
        subsets.subset_key,
        {% for suffix in level_suffixes() %}
            coalesce(sum(permutations.n_key{{ suffix }}), 0)
            / nullif(cast({{ n_permutations }} as double), 0) as mean_chance_features{{ suffix }},
        {% endfor %}
        coalesce(max(permutations.n_key), 0) as max_chance_features,
        count(*) filter (where permutations.n_key > 0)
        / nullif(cast({{ n_permutations }} as double), 0) as share_with_chance_feature
    from subsets
    left join permutations on subsets.subset_key = permutations.subset_key
    where {{ n_permutations }} > 0
    group by subsets.subset_key
)

select
    found.study,
    found.dataset,
    found.subset,
    found.n_subset,
    found.n_features,
    cast({{ n_permutations }} as bigint) as n_permutations,
    {% for suffix in level_suffixes() %}
        found.n_key_features{{ suffix }},
        chance.mean_chance_features{{ suffix }},
        if(
            chance.mean_chance_features{{ suffix }} > nullif(found.n_key_features{{ suffix }}, 0),
            1e0,
            chance.mean_chance_features{{ suffix }} / nullif(found.n_key_features{{ suffix }}, 0)
        ) as chance_share{{ suffix }},
    {% endfor %}
    chance.max_chance_features,
    chance.share_with_chance_feature
from found
left join chance on found.subset_key = chance.subset_key
order by found.study, found.subset
