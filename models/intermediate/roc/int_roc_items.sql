{%- set scores = roc_scores() -%}

with

-- A dataset is judged on a drug's known effects if it has the drug, and on the reference pairs if
-- it has any of their drugs.
controls as (
    select * from {{ ref('int_controls') }}
    qualify
        bool_or(has_drug) over (
            partition by dataset, kind, if(kind = 'known effect', drug, reference_set)
        )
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
    inner join ({{ control_events() }}) as events
        on definitions.kind = events.kind and definitions.code = events.code
    where definitions.kind = 'known effect'
),

estimates as ({{ control_estimates() }}),

seen_negatives as (
    select
        judged.dataset,
        judged.drug,
        estimates.event_key,
        {% for score in scores %}
            {{ best_score(score) }} as {{ score }},
        {% endfor %}
        events.name as event,
        max(estimates.n_cases) > 0 as is_seen
    from estimates
    inner join judged on estimates.dataset = judged.dataset and estimates.ingredient = judged.drug
    inner join {{ ref('core_concepts') }} as events on estimates.event_key = events.concept_key
    where events.level = 'reported' and not exists (
            select 1 from known_events
            where known_events.dataset = judged.dataset and known_events.drug = judged.drug
                and known_events.event_key = estimates.event_key
        )
    group by judged.dataset, judged.drug, estimates.event_key, events.name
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
        reference_set,
        if(kind = 'known effect', drug, null) as drug,
        concat(drug, ': ', outcome) as item,
        is_positive,
        is_seen,
        -- A dataset that lacks the drug or the outcome says nothing of the pair.
        kind = 'reference pair' and not (has_drug and has_event) as is_left_out,
        {% for score in scores %}
            {{ best_score(score) }} as {{ score }},
        {% endfor %}
        1 as n_items
    from controls
    group by
        dataset, kind, reference_set, drug, outcome,
        is_positive, is_seen, has_drug, has_event

    union all

    select
        dataset,
        null as reference_set,
        drug,
        event as item,
        false as is_positive,
        is_seen,
        false as is_left_out,
        {{ scores | join(', ') }},
        1 as n_items
    from seen_negatives

    union all

    select
        dataset,
        null as reference_set,
        drug,
        '' as item,
        false as is_positive,
        false as is_seen,
        false as is_left_out,
        {% for score in scores %}
            null as {{ score }},
        {% endfor %}
        n_items
    from unseen_negatives
    where n_items > 0
)

-- Pairs that a method has no score for tie below all that it has.
select
    dataset,
    reference_set,
    drug,
    item,
    is_positive,
    is_seen,
    is_left_out,
    {% for score, about in scores.items() %}
        if({{ about.applies or 'true' }}, coalesce({{ score }}, cast('-inf' as double)), null)
            as score_{{ score }},
    {% endfor %}
    n_items
from items
