with

definitions as ({{ control_definitions() }}),

-- A pair that is both a positive and a negative control would silently blunt every curve.
faults as (
    select
        concat(
            'definitions/reference_pairs labels ', drug, ' with ', outcome,
            ' both 1 and 0. Keep one.'
        ) as message
    from definitions
    where kind = 'reference pair'
    group by drug, outcome
    having min(is_positive) != max(is_positive)
),

datasets as (select dataset from {{ ref('int_priors') }}),

drugs as ({{ control_drugs() }}),

-- A known effect takes the highest score of any of its codes.
controls as (
    select
        definitions.kind,
        datasets.dataset,
        definitions.drug,
        definitions.outcome,
        definitions.is_positive,
        count(drugs.drug_key) > 0 as has_drug,
        count(events.code) > 0 as has_event,
        {% for method in roc_methods() %}
            max(scores.{{ method }}) as {{ method }},
        {% endfor %}
        {% for method in signal_methods() %}
            bool_or(scores.is_{{ method }}_signal) as is_{{ method }}_signal,
        {% endfor %}
        count(scores.event_key) > 0 as is_seen
    from definitions
    left join datasets on true
    left join drugs
        on datasets.dataset = drugs.dataset and definitions.ingredient = drugs.ingredient
    left join {{ ref('int_control_events') }} as events
        on datasets.dataset = events.dataset
        and definitions.kind = events.kind
        and definitions.code = events.code
    left join {{ ref('int_control_scores') }} as scores
        on datasets.dataset = scores.dataset
        and drugs.drug_key = scores.drug_key
        and events.event_key = scores.event_key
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
where {{ none_of('faults') }}
