with

comparisons as (select * from {{ ref('int_comparisons') }}),

clauses as (select * from {{ ref('int_study_clauses') }}),

features as (select * from {{ ref('int_features') }}),

totals as (
    select
        {{ set_key('dataset', ['dataset']) }} as set_key,
        feature_key,
        n_reports
    from features
    where n_reports > 0
),

-- A whole dataset has been counted already.
report_sets as (
    select
        set_key,
        report_key
    from {{ ref('int_report_sets') }}
    where set_key not in (select totals.set_key from totals)
),

counts as (
    select * from totals
    union all
    select
        report_sets.set_key,
        report_features.feature_key,
        count(*) as n_reports
    from {{ ref('int_report_features') }} as report_features
    inner join report_sets on report_features.report_key = report_sets.report_key
    group by report_sets.set_key, report_features.feature_key
),

-- There can be a million rare drug names. One that the subset lacks is listed only if the
-- comparator has so many of it that its absence could be key.
pooled as (
    select
        counts.*,
        features.is_common or features.covariate not in ('drug', 'event') as is_always_listed
    from counts
    inner join features on counts.feature_key = features.feature_key
    where features.is_common
        or features.covariate not in ('drug', 'event')
        or counts.n_reports >= (select min(comparisons.least_notable_count) from comparisons)
),

seen as (
    select
        comparisons.study,
        comparisons.subset_key,
        counts.feature_key
    from counts
    inner join comparisons on counts.set_key = comparisons.subset_key
    union
    select
        comparisons.study,
        comparisons.subset_key,
        pooled.feature_key
    from pooled
    inner join comparisons on pooled.set_key = comparisons.pool_key
    where pooled.is_always_listed or pooled.n_reports >= comparisons.least_notable_count
),

-- A study scores whole covariates, and the bins that it made. Age and year are kept for plots.
scoped as (
    select
        seen.subset_key,
        seen.feature_key,
        features.missing_key,
        features.covariate,
        coalesce(scope.study, bins.study) is not null as is_scored
    from seen
    inner join features on seen.feature_key = features.feature_key
    left join clauses as scope
        on seen.study = scope.study
        and if(features.is_scored, features.covariate, null) = scope.covariate
        and scope.part = 'scope'
    left join clauses as bins
        on seen.study = bins.study and seen.feature_key = bins.feature_key and bins.part = 'bins'
),

tallies as (
    select
        comparisons.subset_key,
        comparisons.comparator,
        scoped.feature_key,
        scoped.missing_key,
        scoped.is_scored,
        comparisons.shrinkage,
        coalesce(in_subset.n_reports, 0) as subset_with,
        coalesce(in_pool.n_reports, 0) as pool_with,
        comparisons.n_subset - coalesce(subset_missing.n_reports, 0) as subset_known,
        comparisons.n_subset + comparisons.n_comparator
        - coalesce(pool_missing.n_reports, 0) as pool_known
    from comparisons
    inner join scoped on comparisons.subset_key = scoped.subset_key
    {% for name, set, feature in [
        ('in_subset', 'subset', 'feature'), ('in_pool', 'pool', 'feature'),
        ('subset_missing', 'subset', 'missing'), ('pool_missing', 'pool', 'missing')
    ] %}
        left join counts as {{ name }}
            on comparisons.{{ set }}_key = {{ name }}.set_key
            and scoped.{{ feature }}_key = {{ name }}.feature_key
    {% endfor %}
    where scoped.is_scored or scoped.covariate in ('age', 'year')
)

select
    subset_key,
    comparator,
    feature_key,
    missing_key,
    is_scored,
    subset_with,
    subset_known - subset_with as subset_without,
    pool_with - subset_with as comparator_with,
    pool_known - subset_known - (pool_with - subset_with) as comparator_without,
    shrinkage
from tallies
