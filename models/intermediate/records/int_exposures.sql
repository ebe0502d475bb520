{%- set washout_days = whole_number_var('washout_days') -%}

with

starts as (
    select
        prescriptions.patient_key,
        members.concept_key as drug_key,
        members.level != 'reported' as is_group,
        min(prescriptions.start_date) as first_date
    from {{ ref('core_prescriptions') }} as prescriptions
    inner join {{ record_drug_members() }} as members on prescriptions.drug_key = members.member_key
    group by all
),

aged as (
    select
        starts.*,
        patients.sex,
        cast(year(starts.first_date) as int) as year,
        coalesce(
            {{ days_between('patients.birth_date', 'starts.first_date') }} / 365.25e0,
            -- With a year alone, a baby is taken to be past the first month.
            year(starts.first_date) - patients.birth_year + 0.5e0
        ) as age
    from starts
    inner join {{ ref('core_patients') }} as patients on starts.patient_key = patients.patient_key
)

select
    aged.patient_key,
    aged.drug_key,
    aged.is_group,
    aged.first_date,
    {{ stratum_key() }} as stratum_key,
    {% if washout_days %}
        exists (
            select 1 from {{ ref('core_observation_periods') }} as periods
            where periods.patient_key = aged.patient_key
                and aged.first_date between periods.start_date + {{ washout_days }}
                and periods.end_date
        ) as is_new_user
    {% else %}
        true as is_new_user
    {% endif %}
from aged
left join {{ ref('age_groups') }} as age_groups
    on aged.age >= age_groups.from_age and aged.age < age_groups.below_age
