{%- set default_supply = whole_number_var('default_supply_days', 1) -%}
{%- set grace_days = whole_number_var('treatment_grace_days') -%}

with

prescriptions as (
    select
        prescriptions.patient_key,
        members.concept_key as drug_key,
        members.level != 'reported' as is_group,
        prescriptions.start_date,
        prescriptions.end_date
    from {{ ref('core_prescriptions') }} as prescriptions
    inner join {{ record_drug_members() }} as members on prescriptions.drug_key = members.member_key
    where prescriptions.is_exposure
),

-- Day 0 is left out: an event on that day is usually the reason for the prescription. Windows that
-- overlap are merged, so that an event meets one window of a drug however often it was prescribed.
{% for dataset, window in ehr_windows().items() %}
    {% if window.kind == 'ever' %}
        {{ dataset }} as (
            select
                patient_key,
                drug_key,
                is_group,
                first_date + 1 as start_date,
                cast(null as date) as end_date
            from {{ ref('int_exposures') }}
        ),
    {% else %}
        {{ dataset }}_spans as (
            select
                patient_key,
                drug_key,
                is_group,
                {% if window.kind == 'days' %}
                    start_date + {{ window.first }} as start_date,
                    start_date + {{ window.last }} as end_date
                {% else %}
                    start_date + 1 as start_date,
                    coalesce(end_date, start_date + {{ default_supply - 1 }})
                    + {{ grace_days }} as end_date
                {% endif %}
            from prescriptions
        ),

        {{ dataset }} as (
            {{ merge_spans(dataset ~ '_spans', ['patient_key', 'drug_key', 'is_group']) }}
        ),
    {% endif %}
{% endfor %}

windows as (
    {% for dataset in ehr_windows() %}
        select
            '{{ dataset }}' as dataset,
            *
        from {{ dataset }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    windows.*,
    exposures.stratum_key
from windows
inner join {{ ref('int_exposures') }} as exposures
    on windows.patient_key = exposures.patient_key and windows.drug_key = exposures.drug_key
