with

periods as (
    select
        *,
        lag(end_date) over (partition by patient_key order by start_date) as previous_end
    from {{ ref('core_observation_periods') }}
)

select
    exposures.patient_key,
    exposures.drug_key,
    exposures.is_group,
    exposures.first_date,
    {{ days_between('exposures.first_date', 'periods.start_date') }} as first_day,
    {{ days_between('exposures.first_date', 'periods.end_date') }} as last_day,
    {{ days_between('exposures.first_date', 'periods.previous_end') }} as previous_last_day
from {{ ref('int_exposures') }} as exposures
inner join periods on exposures.patient_key = periods.patient_key
where exposures.is_new_user
