with

clauses as (select * from {{ ref('int_study_clauses') }}),

nests as (
    select * from clauses
    where part = 'nest'
),

subsets as (
    select distinct
        study,
        selection
    from clauses
    where part = 'subset'
),

depth_0 as (
    select
        subsets.study,
        'all' as subset,
        cast(null as string) as parent,
        'all' as nest,
        cast(null as int) as feature_id,
        matches.report_number
    from subsets
    inner join {{ ref('int_study_matches') }} as matches on subsets.selection = matches.selection
),

{% for depth in range(1, 4) %}
    {%- set parents = 'depth_' ~ (depth - 1) %}
    -- Only the parents that are nested further, so that an unused depth reads no features.
    parents_{{ depth }} as (
        select * from {{ parents }} as parents
        where
            exists (
                select 1 from nests
                where nests.study = parents.study and nests.parent = parents.nest
            )
    ),

    candidates_{{ depth }} as (
        select
            parents.study,
            concat_ws(', ', nullif(parents.subset, 'all'), nests.label) as subset,
            parents.subset as parent,
            nests.name as nest,
            nests.top,
            nests.feature_id,
            parents.report_number
        from parents_{{ depth }} as parents
        inner join {{ ref('int_report_features') }} as report_features
            on parents.report_number = report_features.report_number
        inner join nests
            on parents.study = nests.study
            and parents.nest = nests.parent
            and report_features.feature_id = nests.feature_id
    ),

    sizes_{{ depth }} as (
        select
            study,
            subset,
            parent,
            nest,
            top,
            feature_id,
            count(*) as n
        from candidates_{{ depth }}
        group by all
    ),

    -- Feature ids follow the values' order, which breaks ties.
    chosen_{{ depth }} as (
        select
            study,
            subset
        from sizes_{{ depth }}
        qualify
            row_number() over (partition by study, parent, nest order by n desc, feature_id asc)
            <= coalesce(top, 1e9)
    ),

    depth_{{ depth }} as (
        select
            candidates.study,
            candidates.subset,
            candidates.parent,
            candidates.nest,
            candidates.feature_id,
            candidates.report_number
        from candidates_{{ depth }} as candidates
        inner join chosen_{{ depth }} as chosen
            on candidates.study = chosen.study and candidates.subset = chosen.subset
    ){{ ',' if not loop.last }}
{% endfor %}

{% for depth in range(4) %}
    select * from depth_{{ depth }}
    {{ 'union all' if not loop.last }}
{% endfor %}
