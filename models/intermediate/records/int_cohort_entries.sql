with

arms as ({{ comparison_arms() }}),

first_dates as (
    select
        arms.comparison_key,
        arms.drug_group,
        arms.drug,
        arms.drug_key,
        exposures.patient_key,
        min(exposures.first_date) as start_date,
        min(exposures.first_date) filter (where arms.is_target) as target_date,
        min(exposures.first_date) filter (where not arms.is_target) as comparator_date
    from arms
    inner join {{ ref('int_exposures') }} as exposures on arms.member_key = exposures.drug_key
    group by arms.comparison_key, arms.drug_group, arms.drug, arms.drug_key, exposures.patient_key
),

-- A patient belongs to the arm that they started first, until they start the other. The day of the
-- switch still counts, since an event on that day is often the reason for it.
starts as (
    select
        *,
        coalesce(target_date = start_date, false) as is_target,
        if(target_date = start_date, comparator_date, target_date) as switch_date
    from first_dates
)

select
    starts.comparison_key,
    starts.drug_group,
    starts.drug,
    starts.drug_key,
    starts.patient_key,
    patients.patient_id,
    starts.is_target,
    starts.start_date,
    patients.sex,
    {{ age_on('patients', 'starts.start_date') }} as age,
    {{ days_between('starts.start_date', 'least(periods.end_date, starts.switch_date)') }}
        as days_followed,
    case
        when starts.switch_date = starts.start_date then 1
        when periods.patient_key is null then 2
        when periods.end_date = starts.start_date then 3
        else {{ cohort_steps() | length }}
    end as steps_passed,
    coalesce(periods.end_date > starts.start_date, false)
    and coalesce(starts.switch_date > starts.start_date, true) as is_in_cohort
from starts
inner join {{ ref('core_patients') }} as patients on starts.patient_key = patients.patient_key
left join {{ ref('core_observation_periods') }} as periods
    on starts.patient_key = periods.patient_key
    and starts.start_date between {{ end_of_washout('periods') }} and periods.end_date
