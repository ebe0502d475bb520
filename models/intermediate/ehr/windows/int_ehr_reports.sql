{{ config(materialized='view') }}

with

datasets as ({{ ehr_datasets() }})

-- A patient and a drug make a report even with no event, so that the margins count people exposed.
select
    datasets.dataset,
    {{ hash_key(['datasets.dataset', 'exposures.patient_key', 'exposures.drug_key']) }}
        as report_key,
    {{ hash_key(['datasets.dataset', 'exposures.drug_key']) }} as drug_key,
    exposures.stratum_key,
    exposures.is_group
from {{ ref('int_exposures') }} as exposures
cross join datasets
