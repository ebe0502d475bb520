{{ config(materialized='view') }}

select
    starters.patient_key,
    starters.drug_key,
    starters.is_group as is_drug_group,
    records.event_key,
    {{ days_between('starters.first_date', 'records.event_date') }} as day
from {{ ref('int_starter_periods') }} as starters
inner join {{ ref('int_outcome_records') }} as records
    on starters.patient_key = records.patient_key
    and records.event_date between starters.first_date + starters.first_day
    and starters.first_date + starters.last_day
where not records.is_rolled_up
