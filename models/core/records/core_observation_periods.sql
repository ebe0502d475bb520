with

patients as (select * from {{ ref('core_patients') }}),

stated as (
    select * from {{ ref('stg_records__patients') }}
    where record_table != 'person'
),

record_dates as (
    select
        patient_key,
        start_date as record_date
    from {{ ref('core_prescriptions') }}

    union all

    select
        patient_key,
        event_date as record_date
    from {{ ref('core_clinical_events') }}
),

recorded as (
    select
        patient_key,
        min(record_date) as first_date,
        max(record_date) as last_date
    from record_dates
    group by patient_key
),

extract_end as (select max(last_date) as last_date from recorded),

deaths as (
    select
        patient_key,
        event_date as death_date
    from {{ ref('stg_records__events') }}
    where record_table = 'death'
),

-- A period with no end is still open. Ending it at the patient's last record would give the ill
-- more time than the well, and so hide a drug's effect.
completed as (
    select
        patients.patient_key,
        coalesce(stated.start_date, recorded.first_date) as start_date,
        least(coalesce(stated.end_date, extract_end.last_date), deaths.death_date) as end_date
    from patients
    left join stated on patients.patient_key = stated.patient_key
    left join recorded on patients.patient_key = recorded.patient_key
    left join deaths on patients.patient_key = deaths.patient_key
    cross join extract_end
),

periods as (
    select * from completed
    where start_date <= end_date
),

starts as (select count(start_date) > 0 as has_stated_starts from stated),

merged as ({{ merge_spans('periods', ['patient_key']) }})

select
    merged.*,
    starts.has_stated_starts
from merged
cross join starts
