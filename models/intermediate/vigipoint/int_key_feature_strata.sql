{%- set covariates = adjusting_covariates() -%}
{%- set levels = [] -%}
{%- for covariate in covariates %}{% do levels.append('level_' ~ loop.index) %}{% endfor -%}
{%- set columns = ['set_key'] + levels -%}

-- The report features are named twice in full, as DuckDB would copy a CTE that is read twice.
with

features as (select * from {{ ref('int_features') }}),

key_features as (
    select
        comparisons.subset_key,
        comparisons.pool_key,
        verdicts.feature_key,
        verdicts.missing_key
    from {{ ref('int_comparisons') }} as comparisons
    inner join {{ ref('int_key_feature_verdicts') }} as verdicts
        on comparisons.subset_key = verdicts.subset_key
    where verdicts.is_key
),

wanted_sets as (
    select subset_key as set_key from key_features
    union
    select pool_key as set_key from key_features
),

wanted_features as (
    select feature_key from key_features
    union
    select missing_key as feature_key from key_features
),

adjusters as (
    select
        feature_key,
        covariate,
        feature_key as level
    from features
    where
        covariate in (
            {% for name in covariates %}
                {{ quote_text(name) }},
            {% endfor %}
            ''
        )
),

-- A report with several values of a covariate is in the stratum of that set of values.
report_levels as (
    select
        {% for name in covariates %}
            bit_xor(if(adjusters.covariate = {{ quote_text(name) }}, adjusters.level, 0))
                as level_{{ loop.index }},
        {% endfor %}
        report_features.report_key
    from {{ ref('int_report_features') }} as report_features
    inner join adjusters on report_features.feature_key = adjusters.feature_key
    group by report_features.report_key
),

members as (
    select
        report_sets.set_key,
        {% for level in levels %}
            coalesce(report_levels.{{ level }}, 0) as {{ level }},
        {% endfor %}
        report_sets.report_key
    from {{ ref('int_report_sets') }} as report_sets
    left join report_levels on report_sets.report_key = report_levels.report_key
    where report_sets.set_key in (select wanted_sets.set_key from wanted_sets)
),

strata as (
    select
        {{ hash_key(columns) }} as stratum_key,
        {{ columns | join(', ') }},
        count(*) as n_reports
    from members
    group by all
),

keyed_members as (
    select
        {{ hash_key(columns) }} as stratum_key,
        report_key
    from members
),

counts as (
    select
        keyed_members.stratum_key,
        report_features.feature_key,
        count(*) as n_reports
    from {{ ref('int_report_features') }} as report_features
    inner join keyed_members on report_features.report_key = keyed_members.report_key
    where report_features.feature_key in (select wanted_features.feature_key from wanted_features)
    group by keyed_members.stratum_key, report_features.feature_key

    union all

    -- Feature 0 stands for all reports.
    select
        stratum_key,
        0 as feature_key,
        n_reports
    from strata
)

select
    {% for column in columns %}
        strata.{{ column }},
    {% endfor %}
    counts.feature_key,
    counts.n_reports
from counts
inner join strata on counts.stratum_key = strata.stratum_key
