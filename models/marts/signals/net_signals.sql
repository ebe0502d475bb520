{{ config(materialized='revertible_view') }}

with items as (select * from {{ ref('core_items') }})

select
    scores.dataset,
    drugs.name as drug,
    events.name as event,
    scores.n_both,
    scores.n_net,
    scores.expected_adjusted,
    scores.ic_net,
    scores.ic_net_lower,
    scores.ic_net_upper,
    {{ is_net_signal('scores.ic_net_lower') }} as is_net_signal,
    scores.q_value,
    rivals.name as explained_by
from {{ ref('int_net_scores') }} as scores
inner join items as drugs on scores.drug_key = drugs.concept_key
inner join items as events on scores.event_key = events.concept_key
left join items as rivals on scores.rival_key = rivals.concept_key
