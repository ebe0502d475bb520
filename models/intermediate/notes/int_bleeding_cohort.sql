{%- set max_hemoglobin = number_var('note_max_hemoglobin', 0, 25) -%}
{%- set red_cell_units = number_var('note_red_cell_units', 0, 100) -%}

with

listed as (
    select
        {{ standard_code_system('code_system') }} as code_system,
        code_prefix as code
    from {{ ref('bleeding_codes') }}
),

bleeding_codes as (
    select
        code_key,
        min(recorded_code) as code
    from ({{ match_codes('listed') }}) as matches
    group by code_key
),

findings as (
    select
        events.patient_key,
        events.visit_id,
        events.event_date as record_date,
        bleeding_codes.code,
        cast(null as double) as grams_per_dl,
        cast(null as double) as units
    from {{ ref('core_clinical_events') }} as events
    inner join bleeding_codes on events.code_key = bleeding_codes.code_key

    union all

    select
        patient_key,
        visit_id,
        record_date,
        null as code,
        grams_per_dl,
        units
    from {{ ref('stg_records__blood') }}
),

visits as (
    select
        visit_id,
        patient_key,
        min(visit_date) as visit_date,
        max(end_date) as end_date
    from {{ ref('stg_records__visits') }}
    where is_emergency
    group by visit_id, patient_key
),

-- A record belongs to the visit that it names, or else to any that spans its date.
by_code as (
    select
        visits.visit_id,
        visits.patient_key,
        visits.visit_date,
        visits.end_date,
        findings.code,
        min(findings.grams_per_dl) as grams_per_dl,
        sum(findings.units) as units
    from visits
    inner join findings on visits.patient_key = findings.patient_key
    where coalesce(
            findings.visit_id = visits.visit_id,
            findings.record_date between visits.visit_date and visits.end_date
        )
    group by all
),

by_visit as (
    select
        by_code.visit_id,
        patients.patient_id,
        by_code.visit_date,
        by_code.end_date,
        cast(
            year(by_code.visit_date) - coalesce(year(patients.birth_date), patients.birth_year)
            - if(
                month(by_code.visit_date) * 100 + day(by_code.visit_date)
                < month(patients.birth_date) * 100 + day(patients.birth_date),
                1,
                0
            ) as int
        ) as age,
        {{ join_in_order('by_code.code', 'by_code.code') }} as bleeding_codes,
        min(by_code.grams_per_dl) as lowest_hemoglobin,
        coalesce(sum(by_code.units), 0) as red_cell_units
    from by_code
    inner join {{ ref('core_patients') }} as patients on by_code.patient_key = patients.patient_key
    group by all
),

explained as (
    select
        *,
        concat_ws(
            ', ',
            if(bleeding_codes is not null, 'bleeding code', null),
            if(lowest_hemoglobin <= {{ max_hemoglobin }}, 'low hemoglobin', null),
            if(red_cell_units > {{ red_cell_units }}, 'transfusion', null)
        ) as reason
    from by_visit
)

select * from explained
where age >= {{ whole_number_var('note_min_age', 0, 150) }} and reason != ''
order by visit_date, visit_id, patient_id
