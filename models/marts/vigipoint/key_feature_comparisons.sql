select
    comparisons.study,
    comparisons.dataset,
    comparisons.subset,
    comparisons.comparator,
    features.covariate,
    features.value,
    scores.subset_with,
    scores.subset_without,
    scores.comparator_with,
    scores.comparator_without,
    {{ share('scores.subset_with', 'scores.subset_without') }} as subset_share,
    {{ share('scores.comparator_with', 'scores.comparator_without') }} as comparator_share,
    scores.shrinkage,
    scores.log2_or,
    scores.log2_or_lower,
    scores.log2_or_upper,
    scores.absence_log2_or_lower,
    scores.absence_log2_or_upper
from {{ ref('int_key_feature_scores') }} as scores
inner join {{ ref('int_comparisons') }} as comparisons
    on scores.subset_key = comparisons.subset_key and scores.comparator = comparisons.comparator
inner join {{ ref('int_features') }} as features on scores.feature_key = features.feature_key
where scores.is_scored
order by
    comparisons.study, comparisons.subset, features.covariate, features.value,
    comparisons.comparator
