{{ config(materialized='revertible_view') }}

with

drugs as {{ record_concepts('drug') }}

select
    windows.dataset,
    drugs.name as drug,
    events.name as event,
    drugs.level as drug_level,
    events.level as event_level,
    events.description,
    patients.patient_id,
    patients.sex,
    patients.birth_year,
    exposures.first_date as first_prescription_date,
    min(records.event_date) as event_date,
    {{ days_between('exposures.first_date', 'min(records.event_date)') }} as days_to_event
from {{ ref('int_exposure_windows') }} as windows
inner join {{ outcome_records(with_rolled_up_codes=true, events=observed_events()) }} as records
    on windows.patient_key = records.patient_key
    and records.event_date between windows.start_date
    and coalesce(windows.end_date, date '9999-12-31')
inner join {{ ref('int_exposures') }} as exposures
    on windows.patient_key = exposures.patient_key and windows.drug_key = exposures.drug_key
inner join drugs on windows.drug_key = drugs.concept_key
inner join {{ record_concepts('event') }} as events on records.event_key = events.concept_key
inner join {{ ref('core_patients') }} as patients on windows.patient_key = patients.patient_key
group by
    windows.dataset, drugs.name, events.name, drugs.level, events.level, events.description,
    patients.patient_id, patients.sex, patients.birth_year, exposures.first_date
