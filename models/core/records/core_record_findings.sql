{%- set no_patient = "when patients.patient_key is null then 'no such patient'" -%}
{%- set no_concept = "when concept_id = 0 then 'concept 0'" -%}
{%- set checks = {
    'patients': [
        "when record_table != 'observation_period' and patient_id is null then 'no patient id'",
        no_patient,
        "when end_date < start_date then 'ends before it starts'"
    ],
    'prescriptions': [no_patient, no_concept, "when concept_id is null and name is null then 'no drug'"],
    'events': [no_patient, no_concept, "when concept_id is null and code is null then 'no code'"]
} -%}

with

patients as (
    select distinct patient_key from {{ ref('stg_records__patients') }}
    where patient_id is not null
),

findings as (
    {% for table, cases in checks.items() %}
        select
            records.record_table,
            case {{ cases | join(' ') }} else 'usable' end as finding,
            count(*) as n_rows
        from {{ ref('stg_records__' ~ table) }} as records
        left join patients on records.patient_key = patients.patient_key
        group by all
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- These rows are kept, but may show a faulty export. A repeated id does no harm, since people are
-- counted and never records.
remarks as (
    {% for table in ['prescriptions', 'events'] %}
        select
            record_table,
            'repeated id' as finding,
            count(*) - count(distinct record_id) as n_rows
        from {{ ref('stg_records__' ~ table) }}
        where record_id is not null
        group by record_table
        union all
    {% endfor %}
    select
        record_table,
        supply_fault as finding,
        count(*) as n_rows
    from {{ ref('stg_records__prescriptions') }}
    where supply_fault is not null
    group by record_table, supply_fault
    union all
    select
        record_table,
        'impossible birth year, taken as unknown' as finding,
        count(*) as n_rows
    from {{ ref('stg_records__patients') }}
    where not {{ is_birth_year('birth_year') }}
    group by record_table
    union all
    select
        min(record_table) as record_table,
        'no start of observation, so no washout and no case series' as finding,
        count(*) as n_rows
    from {{ ref('stg_records__patients') }}
    having count(start_date) = 0
),

listed as (
    select
        *,
        finding != 'usable' as is_rejected
    from findings
    union all
    select
        *,
        false as is_rejected
    from remarks
    where n_rows > 0
),

described as (
    select
        *,
        sum(if(is_rejected or finding = 'usable', n_rows, 0)) over (partition by record_table)
            as n_all
    from listed
),

stated as (
    select
        *,
        concat(n_rows, ' of ', n_all, ' rows of ', record_table, ': ', finding) as fact
    from described
),

faults as (
    select fact || '. Are its ids written as in the table of patients, zeros and all?' as message
    from stated
    where finding = 'no such patient' and record_table != 'observation_period'
        and n_rows > 10 and 2 * n_rows > n_all
    union all
    select
        'There are both OMOP and plain health records, whose patients cannot be told apart. '
        || 'Check the var input_tables and the data folder, and keep one.' as message
    from stated
    where record_table in ('patients', 'person')
    having count(distinct record_table) > 1
)

select
    record_table,
    finding,
    n_rows,
    is_rejected,
    fact
from stated
where {{ none_of('faults') }}
