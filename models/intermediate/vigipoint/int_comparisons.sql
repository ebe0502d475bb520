with

clauses as (select * from {{ ref('int_study_clauses') }}),

sizes as (
    select
        set_key,
        count(*) as n_reports
    from {{ ref('int_report_sets') }}
    group by set_key
),

studies as (
    select distinct
        study,
        dataset
    from clauses
),

nested as (
    select distinct
        study,
        subset,
        parent,
        nest,
        feature_key
    from {{ ref('int_report_sets') }}
    where parent is not null
),

pools as (
    select
        study,
        'all' as subset,
        cast(null as string) as parent,
        'all' as nest,
        cast(null as bigint) as feature_key,
        name as comparator,
        if(
            count(rule) > 0,
            {{ set_key('selection', ['selection']) }},
            {{ set_key('dataset', ['dataset']) }}
        ) as pool_key
    from clauses
    where part = 'comparator'
    group by study, dataset, name, selection

    union all

    select
        *,
        'same value' as comparator,
        {{ set_key('feature', ['feature_key']) }} as pool_key
    from nested

    union all

    select
        *,
        'same subset' as comparator,
        {{ set_key('subset', ['study', 'parent']) }} as pool_key
    from nested
),

keyed as (
    select
        *,
        {{ set_key('subset', ['study', 'subset']) }} as subset_key
    from pools
),

sized as (
    select
        studies.dataset,
        keyed.*,
        coalesce(subsets.n_reports, 0) as n_subset,
        coalesce(pools.n_reports, 0) - coalesce(subsets.n_reports, 0) as n_comparator,
        {{ adaptive_shrinkage('coalesce(subsets.n_reports, 0)') }} as shrinkage
    from keyed
    inner join studies on keyed.study = studies.study
    left join sizes as subsets on keyed.subset_key = subsets.set_key
    left join sizes as pools on keyed.pool_key = pools.set_key
)

select
    *,
    {{ least_notable_count('n_subset', 'n_comparator') }} as least_notable_count
from sized
