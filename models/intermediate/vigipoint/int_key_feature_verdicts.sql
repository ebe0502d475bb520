with

comparisons as (select * from {{ ref('int_comparisons') }}),

clauses as (select * from {{ ref('int_study_clauses') }}),

subsets as (
    select distinct
        study,
        subset,
        parent,
        subset_key,
        feature_key
    from comparisons
),

criteria as (
    select
        subsets.subset_key as owner,
        cast(clauses.criterion as bigint) as criterion,
        clauses.feature_key
    from subsets
    inner join clauses on subsets.study = clauses.study
    where if(subsets.parent is null, clauses.is_defining, clauses.part = 'subset')

    union all

    -- A nested subset is also defined by its own value, and by those of the subsets above it.
    select
        subsets.subset_key as owner,
        -above.feature_key as criterion,
        above.feature_key
    from subsets
    inner join subsets as above on subsets.study = above.study
    where left(concat(subsets.subset, ', '), length(above.subset) + 2) = concat(above.subset, ', ')
),

defining as ({{ defining_features('criteria') }}),

verdicts as (
    select
        subset_key,
        missing_key,
        {{ is_unanimous(paper_verdict()) }} as meets_paper_rule,
        {% for suffix in level_suffixes() %}
            {{ is_unanimous(verdict(suffix)) }} as stands_out{{ suffix }},
        {% endfor %}
        feature_key
    from {{ ref('int_key_feature_scores') }}
    where is_scored
    group by subset_key, feature_key, missing_key
)

select
    verdicts.subset_key,
    verdicts.feature_key,
    verdicts.missing_key,
    verdicts.meets_paper_rule,
    {% for suffix in level_suffixes() %}
        verdicts.stands_out{{ suffix }} and defining.owner is null as is_key{{ suffix }},
    {% endfor %}
    defining.owner is not null as is_defining
from verdicts
left join defining
    on verdicts.subset_key = defining.owner and verdicts.feature_key = defining.feature_key
