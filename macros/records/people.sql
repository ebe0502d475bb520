{# Queries on people's exposures and outcomes that are too large to store, or used in many places. #}

{# The rows of `core_concepts` for one side of the health records. #}
{% macro record_concepts(side) -%}
    (
        select * from {{ ref('core_concepts') }}
        where dataset = {{ pvmart.records_dataset() }} and side = '{{ side }}'
    )
{%- endmacro %}

{# One row per prescribed drug (`member_key`) and concept that holds it: itself, or a group. #}
{% macro record_drug_members() -%}
    (
        select * from {{ ref('core_concept_members') }}
        where dataset = {{ pvmart.records_dataset() }} and side = 'drug'
    )
{%- endmacro %}

{# One row per way of coding an event, and group or rolled-up code that holds it. #}
{% macro record_event_groups() -%}
    (
        select member_key as code_key, concept_key as group_key, level
        from {{ ref('core_concept_members') }}
        where dataset = {{ pvmart.records_dataset() }} and side = 'event' and level != 'reported'
    )
{%- endmacro %}

{# One row per coded record, under its event and again under each of its groups. #}
{% macro outcome_records(with_rolled_up_codes=false) -%}
    (
        select patient_key, event_key, event_date
        from {{ ref('core_clinical_events') }}
        where event_key is not null
        union all
        select records.patient_key, event_groups.group_key, records.event_date
        from {{ ref('core_clinical_events') }} as records
        inner join {{ pvmart.record_event_groups() }} as event_groups
            on records.code_key = event_groups.code_key
        {%- if not with_rolled_up_codes %}
        where {{ pvmart.is_scored_level('event_groups.level') }}
        {%- endif %}
    )
{%- endmacro %}

{# One row per new user and record made under observation, with its day. #}
{% macro starter_events() -%}
    (
        select
            starters.patient_key,
            starters.drug_key,
            starters.is_group as is_drug_group,
            records.event_key,
            {{ pvmart.days_between('starters.first_date', 'records.event_date') }} as day
        from {{ ref('int_starter_periods') }} as starters
        inner join {{ pvmart.outcome_records() }} as records
            on starters.patient_key = records.patient_key
            and records.event_date between starters.first_date + starters.first_day
            and starters.first_date + starters.last_day
    )
{%- endmacro %}

{% macro count_new_users() -%}
    select drug_key, is_group, count(*) as n_exposed
    from {{ ref('int_exposures') }}
    where is_new_user
    group by drug_key, is_group
{%- endmacro %}

{# One row per drug or group and month of the chronograph, with its new users under observation. #}
{% macro starters_by_month() -%}
    {%- set months = pvmart.whole_number_var('chronograph_months', 1, 120) -%}
    select
        spans.drug_key,
        spans.is_group,
        months.n as month,
        cast(sum(spans.n_starters) as bigint) as n_starters
    from (
        {#- A month that two periods share goes to the first. #}
        select
            drug_key,
            is_group,
            greatest(
                {{ pvmart.month_of_day('first_day') }},
                coalesce({{ pvmart.month_of_day('previous_last_day') }} + 1, -{{ months }}),
                -{{ months }}
            ) as first_month,
            least({{ pvmart.month_of_day('last_day') }}, {{ months }}) as last_month,
            count(*) as n_starters
        from {{ ref('int_starter_periods') }}
        group by all
    ) as spans
    inner join ({{ pvmart.whole_numbers(-months, months) }}) as months
        on months.n between spans.first_month and spans.last_month
    group by all
{%- endmacro %}
