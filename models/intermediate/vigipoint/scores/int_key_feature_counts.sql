with

comparisons as (select * from {{ ref('int_comparisons') }}),

clauses as (select * from {{ ref('int_study_clauses') }}),

features as (select * from {{ ref('int_features') }}),

counts as (select * from {{ ref('int_set_counts') }}),

-- A study scores whole covariates, and the bins that it made.
scope as (
    select
        clauses.study,
        features.feature_id
    from clauses
    inner join features
        on clauses.dataset = features.dataset and clauses.covariate = features.covariate
    where clauses.part = 'scope' and features.is_scored

    union all

    select
        study,
        feature_id
    from clauses
    where part = 'bins'
),

-- Every pool holds the subset, so these are the features of the subset or any comparator.
seen as (
    select distinct
        comparisons.subset_key,
        features.feature_id,
        features.missing_id,
        scope.study is not null as is_scored
    from comparisons
    inner join counts on comparisons.pool_key = counts.set_key
    inner join features on counts.feature_id = features.feature_id
    left join scope on comparisons.study = scope.study and features.feature_id = scope.feature_id
    where scope.study is not null or features.covariate in ('age', 'year')
),

tallies as (
    select
        comparisons.subset_key,
        comparisons.comparator,
        seen.feature_id,
        seen.missing_id,
        seen.is_scored,
        comparisons.n_subset,
        coalesce(in_subset.n_reports, 0) as subset_with,
        coalesce(in_pool.n_reports, 0) as pool_with,
        comparisons.n_subset - coalesce(subset_missing.n_reports, 0) as subset_known,
        comparisons.n_subset + comparisons.n_comparator
        - coalesce(pool_missing.n_reports, 0) as pool_known
    from comparisons
    inner join seen on comparisons.subset_key = seen.subset_key
    left join counts as in_subset
        on comparisons.subset_key = in_subset.set_key and seen.feature_id = in_subset.feature_id
    left join counts as in_pool
        on comparisons.pool_key = in_pool.set_key and seen.feature_id = in_pool.feature_id
    left join counts as subset_missing
        on comparisons.subset_key = subset_missing.set_key
        and seen.missing_id = subset_missing.feature_id
    left join counts as pool_missing
        on comparisons.pool_key = pool_missing.set_key and seen.missing_id = pool_missing.feature_id
)

select
    subset_key,
    comparator,
    feature_id,
    missing_id,
    is_scored,
    subset_with,
    subset_known - subset_with as subset_without,
    pool_with - subset_with as comparator_with,
    pool_known - subset_known - (pool_with - subset_with) as comparator_without,
    {{ adaptive_shrinkage('n_subset') }} as shrinkage
from tallies
