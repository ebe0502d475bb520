-- Every comparator is a pool of reports less the subset, so only subsets and pools are counted.
with

clauses as (select * from {{ ref('int_study_clauses') }}),

matches as (select * from {{ ref('int_study_matches') }}),

nests as (
    select * from clauses
    where part = 'nest'
),

selections as (
    select
        study,
        dataset,
        part,
        selection,
        count(rule) > 0 as has_criteria
    from clauses
    where part in ('subset', 'comparator')
    group by study, dataset, part, selection
),

depth_0 as (
    select
        selections.study,
        'all' as subset,
        cast(null as string) as parent,
        'all' as nest,
        cast(null as bigint) as feature_key,
        matches.report_key
    from selections
    inner join matches on selections.selection = matches.selection
    where selections.part = 'subset'
),

{% for depth in range(1, 4) %}
    depth_{{ depth }} as ({{ nested_subsets('depth_' ~ (depth - 1), 'nests') }}),

{% endfor %}

subsets as (
    {% for depth in range(4) %}
        select * from depth_{{ depth }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

defined_pools as (
    select
        selections.selection,
        matches.report_key
    from selections
    inner join matches on selections.selection = matches.selection
    where selections.part = 'comparator'
    union
    select
        selections.selection,
        depth_0.report_key
    from selections
    inner join depth_0 on selections.study = depth_0.study
    where selections.part = 'comparator' and selections.has_criteria
),

pools as (
    select
        {{ set_key('selection', ['selection']) }} as set_key,
        report_key
    from defined_pools
    union all
    select
        {{ set_key('feature', ['feature_key']) }} as set_key,
        report_key
    from {{ ref('int_report_features') }}
    where feature_key in (select subsets.feature_key from subsets)
    union all
    select
        {{ set_key('dataset', ['dataset']) }} as set_key,
        report_key
    from {{ counted_reports() }} as reports
    where
        dataset in (
            select selections.dataset from selections
            where not selections.has_criteria
        )
)

select
    {{ set_key('subset', ['study', 'subset']) }} as set_key,
    *
from subsets

union all

select
    set_key,
    null as study,
    null as subset,
    null as parent,
    null as nest,
    null as feature_key,
    report_key
from pools
