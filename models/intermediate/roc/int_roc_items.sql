{%- set methods = roc_methods() | join(', ') -%}

with

-- A dataset is judged on a drug's known effects if it has the drug, and on the reference pairs if
-- it has any of their drugs.
controls as (
    select * from {{ ref('int_controls') }}
    qualify
        bool_or(has_drug) over (partition by dataset, kind, if(kind = 'known effect', drug, ''))
),

judged as (
    select distinct
        dataset,
        drug
    from controls
    where kind = 'known effect'
),

known_events as (
    select distinct
        events.dataset,
        definitions.drug,
        events.event_key
    from ({{ control_definitions() }}) as definitions
    inner join {{ ref('int_control_events') }} as events
        on definitions.kind = events.kind and definitions.code = events.code
    where definitions.kind = 'known effect'
),

seen_negatives as (
    select scores.*
    from {{ ref('int_control_scores') }} as scores
    inner join judged on scores.dataset = judged.dataset and scores.drug = judged.drug
    where scores.event_level = 'reported' and not exists (
            select 1 from known_events
            where known_events.dataset = scores.dataset and known_events.drug = scores.drug
                and known_events.event_key = scores.event_key
        )
),

dataset_events as (
    select
        dataset,
        count(*) as n_events
    from ({{ counted_items('event') }}) as events
    group by dataset
),

listed as (
    {% for name in ['known_events', 'seen_negatives'] %}
        select
            dataset,
            drug,
            event_key
        from {{ name }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- The dataset's other events all tie, so one row stands for them.
unseen_negatives as (
    select
        judged.dataset,
        judged.drug,
        min(dataset_events.n_events) - count(listed.event_key) as n_items
    from judged
    inner join dataset_events on judged.dataset = dataset_events.dataset
    left join listed on judged.dataset = listed.dataset and judged.drug = listed.drug
    group by judged.dataset, judged.drug
),

items as (
    select
        dataset,
        if(kind = 'known effect', drug, null) as drug,
        concat(drug, ': ', outcome) as item,
        is_positive,
        {{ methods }},
        1 as n_items
    from controls

    union all

    select
        dataset,
        drug,
        event as item,
        false as is_positive,
        {{ methods }},
        1 as n_items
    from seen_negatives

    union all

    select
        dataset,
        drug,
        '' as item,
        false as is_positive,
        {% for method in roc_methods() %}
            null as {{ method }},
        {% endfor %}
        n_items
    from unseen_negatives
    where n_items > 0
)

-- Pairs never seen tie below all seen pairs.
select
    dataset,
    drug,
    item,
    is_positive,
    {% for method in roc_methods() %}
        if({{ method_applies(method) }}, coalesce({{ method }}, cast('-inf' as double)), null)
            as score_{{ method }},
    {% endfor %}
    n_items
from items
