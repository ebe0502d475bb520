with

shares as (
    select
        *,
        {{ share('subset_with', 'subset_without') }} as subset_share,
        {{ share('comparator_with', 'comparator_without') }} as comparator_share
    from {{ ref('int_key_feature_scores') }}
)

select
    comparisons.study,
    comparisons.dataset,
    comparisons.subset,
    comparisons.comparator,
    features.covariate,
    try_cast(features.value as int) as value,
    shares.subset_with,
    shares.comparator_with,
    shares.subset_share,
    shares.comparator_share,
    (shares.subset_with + shares.subset_without) * shares.comparator_share as expected
from shares
inner join {{ ref('int_comparisons') }} as comparisons
    on shares.subset_key = comparisons.subset_key and shares.comparator = comparisons.comparator
inner join {{ ref('int_features') }} as features on shares.feature_key = features.feature_key
where features.covariate in ('age', 'year')
    and cast(try_cast(features.value as int) as string) = features.value
order by all
