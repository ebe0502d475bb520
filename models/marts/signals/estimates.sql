{{ config(materialized='revertible_view') }}

with concepts as (select * from {{ ref('core_concepts') }})

select
    estimates.dataset,
    drugs.label as drug,
    events.label as outcome,
    estimates.method,
    estimates.n_cases,
    estimates.estimate,
    estimates.estimate_lower,
    estimates.estimate_upper,
    estimates.is_signal,
    drugs.level as drug_level,
    events.level as outcome_level,
    events.description,
    {{ calibrated_columns('estimates', 'empirical_nulls') }}
from ({{ keyed_estimates() }}) as estimates
inner join concepts as drugs on estimates.drug_key = drugs.concept_key
inner join concepts as events on estimates.event_key = events.concept_key
left join {{ ref('empirical_nulls') }} as empirical_nulls
    on estimates.dataset = empirical_nulls.dataset and estimates.method = empirical_nulls.method
