{{ config(post_hook='{{ pvmart.act_on_record_findings() }}') }}

{%- set no_patient = "when patients.patient_key is null then 'no such patient'" -%}
{%- set backwards = "when end_date < start_date then 'ends before it starts'" -%}
{%- set checks = {
    'patients': ('ehr_periods', [
        "when patient_id is null then 'no patient id'", backwards
    ]),
    'prescriptions': (ref('stg_ehr__prescriptions'), [
        no_patient,
        "when " ~ unless_missing('trim(name)') ~ " is null then 'no drug'"
    ]),
    'events': (ref('stg_ehr__events'), [
        no_patient,
        "when " ~ unless_missing('trim(code)') ~ " is null then 'no code'"
    ]),
    'person': ('omop_persons', ["when patient_id is null then 'no patient id'"]),
    'observation_period': (ref('stg_omop__observation_periods'), [no_patient, backwards]),
    'drug_exposure': (ref('stg_omop__drug_exposures'), [
        no_patient,
        "when concept_id = 0 then 'concept 0'"
    ]),
    'condition_occurrence': (ref('stg_omop__conditions'), [
        no_patient,
        "when concept_id = 0 then 'concept 0'"
    ])
} %}

with

{% for name, source in [
    ('ehr_periods', ref('stg_ehr__patients')), ('omop_persons', ref('stg_omop__persons'))
] %}
    {{ name }} as (
        select
            *,
            {{ hash_key(['patient_id']) }} as patient_key
        from {{ source }}
    ),
{% endfor %}

patients as (
    select patient_key from ehr_periods
    where patient_id is not null
    union
    select patient_key from omop_persons
    where patient_id is not null
),

findings as (
    {% for table, (source, cases) in checks.items() %}
        select
            '{{ table }}' as record_table,
            case {{ cases | join(' ') }} else 'usable' end as finding,
            count(*) as n_rows
        from {{ source }} as records
        left join patients on records.patient_key = patients.patient_key
        group by all
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- People are counted, never records, so these do no harm. They may show a faulty export.
remarks as (
    {% for table, source in [
        ('drug_exposure', ref('stg_omop__drug_exposures')),
        ('condition_occurrence', ref('stg_omop__conditions'))
    ] %}
        select
            '{{ table }}' as record_table,
            'repeated id' as finding,
            count(record_id) - count(distinct record_id) as n_rows
        from {{ source }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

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
