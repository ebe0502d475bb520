with

starts as (
    select
        prescriptions.patient_key,
        members.concept_key as drug_key,
        members.level != 'reported' as is_group,
        min(prescriptions.start_date) as first_date
    from {{ ref('core_prescriptions') }} as prescriptions
    inner join {{ record_drug_members() }} as members on prescriptions.drug_key = members.member_key
    where prescriptions.is_exposure
    group by all
),

aged as (
    select
        starts.*,
        patients.sex,
        cast(year(starts.first_date) as int) as year,
        {{ age_on('patients', 'starts.first_date') }} as age
    from starts
    inner join {{ ref('core_patients') }} as patients on starts.patient_key = patients.patient_key
)

select
    aged.patient_key,
    aged.drug_key,
    aged.is_group,
    aged.first_date,
    {{ stratum_key() }} as stratum_key,
    periods.patient_key is not null as is_new_user
from aged
left join {{ ref('core_observation_periods') }} as periods
    on aged.patient_key = periods.patient_key
    and aged.first_date between {{ end_of_washout('periods') }} and periods.end_date
left join {{ ref('age_groups') }} as age_groups
    on aged.age >= age_groups.from_age and aged.age < age_groups.below_age
