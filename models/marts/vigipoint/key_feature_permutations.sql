{%- set suffixes = ['', '_95', '_99', '_999'] -%}

with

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
        {% for suffix in suffixes %}
            count(*) filter (where verdicts.is_key{{ suffix }}) as n_key_features{{ suffix }},
        {% endfor %}
        count(*) filter (where not verdicts.is_defining) as n_features
    from subsets
    left join {{ ref('int_key_feature_verdicts') }} as verdicts
        on subsets.subset_key = verdicts.subset_key
    group by all
)

select
    found.study,
    found.dataset,
    found.subset,
    found.n_subset,
    found.n_features,
    coalesce(chance.n_permutations, 0) as n_permutations,
    {% for suffix in suffixes %}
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
left join {{ ref('int_chance_features') }} as chance on found.subset_key = chance.subset_key
order by found.study, found.subset
