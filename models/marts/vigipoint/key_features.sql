with

subsets as (
    select distinct
        study,
        subset,
        subset_key
    from {{ ref('int_comparisons') }}
),

verdicts as (
    select
        subsets.study,
        subsets.subset,
        features.covariate,
        features.value,
        verdicts.is_key,
        verdicts.meets_paper_rule,
        verdicts.is_defining
    from {{ ref('int_key_feature_verdicts') }} as verdicts
    inner join subsets on verdicts.subset_key = subsets.subset_key
    inner join {{ ref('int_features') }} as features on verdicts.feature_key = features.feature_key
),

closest as (
    select * from {{ ref('key_feature_comparisons') }}
    qualify
        row_number() over (
            partition by study, subset, covariate, value
            order by abs(subset_share - comparator_share) nulls last, comparator
        ) = 1
),

judged as (
    select
        closest.*,
        verdicts.is_key as stands_out,
        verdicts.meets_paper_rule,
        verdicts.is_defining
    from closest
    inner join verdicts
        on {{ same_columns('closest', 'verdicts', ['study', 'subset', 'covariate', 'value']) }}
),

-- A feature must hold against every comparator, so the worst outcome is the one that counts.
adjustments as (
    select
        *,
        first_value(adjustment) over (
            partition by study, subset, covariate, value
            order by
                adjustment = 'reversed' desc, adjustment = 'removed' desc, adjustment = 'holds' asc
        ) as worst_adjustment
    from {{ ref('key_feature_adjustments') }}
)

select
    closest.study,
    closest.dataset,
    closest.subset,
    closest.covariate,
    closest.value,
    closest.stands_out and closest.follows_from is null as is_key,
    closest.meets_paper_rule,
    closest.is_defining,
    {{ direction('closest.log2_or') }} as direction,
    closest.comparator as closest_comparator,
    closest.subset_with,
    closest.subset_share,
    closest.comparator_share,
    closest.log2_or,
    closest.log2_or_lower,
    closest.log2_or_upper,
    adjustments.adjusted_for,
    adjustments.adjusted_or,
    adjustments.adjusted_or_lower,
    adjustments.adjusted_or_upper,
    adjustments.worst_adjustment as adjustment,
    adjustments.worst_adjustment in ('reversed', 'removed') as is_confounded,
    closest.follows_from
from ({{ with_follows_from('judged', 'study, subset') }}) as closest
left join adjustments
    on closest.study = adjustments.study
    and closest.subset = adjustments.subset
    and closest.covariate = adjustments.covariate
    and closest.value = adjustments.value
    and closest.comparator = adjustments.comparator
order by closest.study, closest.subset, closest.covariate, closest.value
