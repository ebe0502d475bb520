{{ config(post_hook='{{ pvmart.warn_of_absent_controls() }}') }}

with

datasets as (select dataset from {{ ref('ebgm_priors') }}),

-- A known effect takes the highest score of any of its codes.
controls as (
    select
        definitions.kind,
        datasets.dataset,
        definitions.drug,
        definitions.outcome,
        definitions.is_positive,
        count(drugs.name) > 0 as has_drug,
        count(events.event) > 0 as has_event,
        {% for method in roc_methods() %}
            max(scores.{{ method }}) as {{ method }},
        {% endfor %}
        {% for method in signal_methods() %}
            bool_or(scores.is_{{ method }}_signal) as is_{{ method }}_signal,
        {% endfor %}
        count(scores.event) > 0 as is_seen
    from {{ ref('int_control_definitions') }} as definitions
    left join datasets on true
    left join {{ ref('int_counted_names') }} as drugs
        on datasets.dataset = drugs.dataset
        and definitions.ingredient = drugs.name
        and drugs.side = 'drug'
    left join {{ ref('int_control_events') }} as events
        on datasets.dataset = events.dataset
        and definitions.kind = events.kind
        and definitions.code = events.code
    left join {{ ref('int_control_scores') }} as scores
        on datasets.dataset = scores.dataset
        and definitions.ingredient = scores.drug
        and events.event_level = scores.event_level
        and events.event = scores.event
    group by all
)

select
    *,
    case
        when is_seen then 'seen'
        when not bool_or(has_drug) over (partition by drug) then 'drug in no dataset'
        when not has_drug then 'drug not in dataset'
        when not has_event then 'event not in dataset'
        else 'never seen together'
    end as status
from controls
