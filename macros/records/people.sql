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

{# The rows of `core_clinical_events` that were made under observation. #}
{% macro observed_events() -%}
    (
        select events.*
        from {{ ref('core_clinical_events') }} as events
        inner join {{ ref('core_observation_periods') }} as periods
            on events.patient_key = periods.patient_key
            and events.event_date between periods.start_date and periods.end_date
    )
{%- endmacro %}

{# One row per coded record of `events`, under its event and again under each of its groups. #}
{% macro outcome_records(with_rolled_up_codes=false, events=none) -%}
    {%- set events = events or ref('core_clinical_events') -%}
    (
        select patient_key, event_key, event_date
        from {{ events }} as records
        where event_key is not null
        union all
        select records.patient_key, event_groups.group_key, records.event_date
        from {{ events }} as records
        inner join {{ pvmart.record_event_groups() }} as event_groups
            on records.code_key = event_groups.code_key
        {%- if not with_rolled_up_codes %}
        where {{ pvmart.is_scored_level('event_groups.level') }}
        {%- endif %}
    )
{%- endmacro %}

{# Each patient's first record of each event or group. History from before observation counts. #}
{% macro first_outcomes() -%}
    (
        select patient_key, event_key, min(event_date) as event_date
        from {{ pvmart.outcome_records() }} as records
        group by patient_key, event_key
    )
{%- endmacro %}

{# The first day of a period on which a drug or an event can count as new. #}
{% macro end_of_washout(periods) -%}
    ({{ periods }}.start_date + case
        when {{ periods }}.has_stated_starts then {{ pvmart.whole_number_var('washout_days') }} else 0
    end)
{%- endmacro %}

{% macro is_birth_year(year) -%}
    ({{ year }} between 1800 and 2200)
{%- endmacro %}

{# Age in years. With a year of birth alone, a baby is taken to be past the first month. #}
{% macro age_on(patients, date) -%}
    coalesce(
        {{ pvmart.days_between(patients ~ '.birth_date', date) }} / 365.25e0,
        year({{ date }}) - {{ patients }}.birth_year + 0.5e0
    )
{%- endmacro %}

{# One row per new user of a drug or group and observation period, in days from their start. #}
{% macro starter_periods() -%}
    (
        select
            exposures.patient_key,
            exposures.drug_key,
            exposures.is_group,
            exposures.first_date,
            {%- for day, date in [
                ('first_day', 'start_date'), ('last_day', 'end_date'), ('previous_last_day', 'previous_end')
            ] %}
            {{ pvmart.days_between('exposures.first_date', 'periods.' ~ date) }} as {{ day }}
            {{- ',' if not loop.last }}
            {%- endfor %}
        from {{ ref('int_exposures') }} as exposures
        inner join (
            select *, lag(end_date) over (partition by patient_key order by start_date) as previous_end
            from {{ ref('core_observation_periods') }}
        ) as periods on exposures.patient_key = periods.patient_key
        where exposures.is_new_user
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
        from {{ pvmart.starter_periods() }} as starters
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
        from {{ pvmart.starter_periods() }} as starters
        group by all
    ) as spans
    inner join ({{ pvmart.whole_numbers(-months, months) }}) as months
        on months.n between spans.first_month and spans.last_month
    group by all
{%- endmacro %}
