with

definitions as ({{ control_definitions() }}),

-- A pair that is both a positive and a negative control would silently blunt every curve.
faults as (
    select
        concat(
            'definitions/reference_pairs labels ', drug, ' with ', outcome,
            ' both 1 and 0. Keep one, or give each a reference_set.'
        ) as message
    from definitions
    where kind = 'reference pair'
    group by reference_set, drug, outcome
    having min(is_positive) != max(is_positive)
    union all
    select
        concat(
            'definitions/reference_pairs gives ', drug, ' with ', outcome, ' a true_ratio of ',
            true_ratio, '. It must be 1 for the label 0, and another ratio above 0 for the label 1.'
        ) as message
    from definitions
    where true_ratio <= 0 or (true_ratio = 1) = is_positive
),

datasets as (select dataset from {{ ref('int_priors') }}),

drugs as ({{ control_drugs() }}),

scores as ({{ control_estimates() }}),

-- A known effect takes the highest score of any of its codes.
by_method as (
    select
        definitions.kind,
        definitions.reference_set,
        datasets.dataset,
        definitions.drug,
        definitions.outcome,
        definitions.is_positive,
        max(definitions.true_ratio) as true_ratio,
        scores.method,
        max(scores.estimate) as estimate,
        max(scores.estimate_lower) as estimate_lower,
        bool_or(scores.is_signal) as is_signal,
        count(drugs.drug_key) as n_drug,
        count(events.event_key) as n_event,
        coalesce(max(scores.n_cases), 0) as n_seen
    from definitions
    left join datasets on true
    left join drugs
        on datasets.dataset = drugs.dataset and definitions.ingredient = drugs.ingredient
    left join ({{ control_events() }}) as events
        on datasets.dataset = events.dataset
        and definitions.kind = events.kind
        and definitions.code = events.code
    left join scores
        on datasets.dataset = scores.dataset
        and drugs.drug_key = scores.drug_key
        and events.event_key = scores.event_key
    group by all
),

controls as (
    select
        kind,
        reference_set,
        dataset,
        drug,
        outcome,
        is_positive,
        true_ratio,
        method,
        estimate,
        estimate_lower,
        is_signal,
        max(n_drug) over (partition by kind, dataset, drug, outcome) > 0 as has_drug,
        max(n_event) over (partition by kind, dataset, drug, outcome) > 0 as has_event,
        max(n_seen) over (partition by kind, dataset, drug, outcome) > 0 as is_seen
    from by_method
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
