{{ config(materialized='revertible_view') }}

select
    ratios.dataset,
    ratios.drug_group,
    ratios.drug,
    events.name as event,
    events.level as event_level,
    events.description,
    ratios.n_cases,
    ratios.n_exposed,
    ratios.comparator_cases,
    ratios.comparator_exposed,
    ratios.risk_per_1000,
    ratios.comparator_risk_per_1000,
    ratios.risk_ratio,
    ratios.risk_ratio_lower,
    ratios.risk_ratio_upper,
    ratios.is_risk_ratio_signal,
    ratios.withheld_because,
    ratios.crude_risk_ratio,
    ratios.crude_risk_ratio_lower,
    ratios.crude_risk_ratio_upper,
    ratios.person_years,
    ratios.comparator_person_years,
    ratios.n_with_history,
    ratios.comparator_with_history,
    ratios.detectable_ratio,
    ratios.overlap,
    ratios.comparator_has_signal
from {{ ref('int_cohort_ratios') }} as ratios
inner join {{ ref('core_concepts') }} as events on ratios.event_key = events.concept_key
