{{ config(materialized='revertible_view') }}

with windows as ({{ risk_windows() }})

select
    fits.dataset,
    drugs.label as drug,
    events.label as event,
    events.description,
    concat(windows.first_day, '-', windows.last_day) as {{ adapter.quote('window') }},
    fits.n_cases,
    fits.n_patients,
    fits.expected,
    fits.rate_ratio,
    fits.rate_ratio_lower,
    fits.rate_ratio_upper,
    fits.before_ratio,
    fits.is_rate_ratio_signal,
    fits.withheld_because
from {{ ref('int_case_series_fits') }} as fits
inner join windows on fits.dataset = windows.dataset
inner join {{ ref('core_concepts') }} as drugs on fits.drug_key = drugs.concept_key
inner join {{ ref('core_concepts') }} as events on fits.event_key = events.concept_key
