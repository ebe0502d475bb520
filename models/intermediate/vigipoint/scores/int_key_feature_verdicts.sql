with

comparisons as (select * from {{ ref('int_comparisons') }}),

clauses as (select * from {{ ref('int_study_clauses') }}),

subsets as (
    select distinct
        study,
        subset,
        parent,
        subset_key,
        feature_id
    from comparisons
),

criteria as (
    select
        subsets.subset_key as owner,
        clauses.criterion,
        clauses.feature_id
    from subsets
    inner join clauses on subsets.study = clauses.study
    where if(subsets.parent is null, clauses.is_defining, clauses.part = 'subset')

    union all

    -- A nested subset is also defined by its own value, and by those of the subsets above it.
    select
        subsets.subset_key as owner,
        -above.feature_id as criterion,
        above.feature_id
    from subsets
    inner join subsets as above on subsets.study = above.study
    where left(concat(subsets.subset, ', '), length(above.subset) + 2) = concat(above.subset, ', ')
),

defining as ({{ defining_features('criteria') }}),

verdicts as (
    select
        subset_key,
        feature_id,
        missing_id,
        min(shrinkage) as shrinkage,
        {{ is_unanimous('paper_verdict') }} as meets_paper_rule,
        {% for suffix in ['_95', '_99', '_999'] %}
            {{ is_unanimous('verdict' ~ suffix) }} as stands_out{{ suffix }},
        {% endfor %}
        {{ is_unanimous('verdict') }} as stands_out
    from {{ ref('int_key_feature_scores') }}
    where is_scored
    group by subset_key, feature_id, missing_id
)

select
    verdicts.subset_key,
    verdicts.feature_id,
    verdicts.missing_id,
    verdicts.shrinkage,
    verdicts.meets_paper_rule,
    {% for suffix in ['', '_95', '_99', '_999'] %}
        verdicts.stands_out{{ suffix }} and defining.owner is null as is_key{{ suffix }},
    {% endfor %}
    defining.owner is not null as is_defining
from verdicts
left join defining
    on verdicts.subset_key = defining.owner and verdicts.feature_id = defining.feature_id
