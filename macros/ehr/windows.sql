{#
    One row per report and distinct event in its window, under the keys of `int_ehr_reports` and
    `int_ehr_labels`. Arguments name CTEs or relations: `windows` has rows of `int_exposure_windows`,
    and `events` has patient_key, event_key and event_date.
#}
{% macro events_in_windows(windows, events) -%}
    {%- for name, window in pvmart.ehr_windows().items() %}
        {%- set dataset = pvmart.quote_text(name) %}
        select
            {{ pvmart.hash_key([dataset, 'patient_key', 'drug_key']) }} as report_key,
            {{ pvmart.hash_key([dataset, 'event_key']) }} as event_key
        from (
            select {{ 'distinct' if window.kind != 'ever' }} windows.patient_key, drug_key, event_key
            from {{ windows }} as windows
            {%- if window.kind == 'ever' %}
            {#- This window holds an event if it holds its last record, so no row repeats. #}
            inner join (
                select patient_key, event_key, max(event_date) as last_date
                from {{ events }}
                group by patient_key, event_key
            ) as events
                on windows.patient_key = events.patient_key
                and windows.start_date <= events.last_date
            {%- else %}
            inner join {{ events }} as events
                on windows.patient_key = events.patient_key
                and events.event_date between windows.start_date and windows.end_date
            {%- endif %}
            where windows.dataset = {{ dataset }}
        ) as matches
        {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# One row per dataset of health records. #}
{% macro ehr_datasets() -%}
    {%- for dataset in pvmart.ehr_windows() %}
        select {{ pvmart.quote_text(dataset) }} as dataset {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# The chronograph's month: 0 is the day itself, 1 is days 1 to 30, and -1 is days -30 to -1. #}
{% macro month_of_day(day) -%}
    cast(sign({{ day }}) * ceil(abs({{ day }}) / 30e0) as int)
{%- endmacro %}


{# Scored pairs of health records, after their dataset, names, levels and description. #}
{% macro named_ehr_pairs(scores, labels) -%}
    select
        drugs.dataset,
        drugs.name as drug,
        events.name as event,
        drugs.level as drug_level,
        events.level as event_level,
        events.description,
        1000e0 * scores.n_both / scores.n_drug as risk_per_1000,
        scores.*
    from {{ scores }} as scores
    inner join {{ labels }} as drugs on scores.drug_key = drugs.item_key and drugs.side = 'drug'
    inner join {{ labels }} as events on scores.event_key = events.item_key and events.side = 'event'
{%- endmacro %}
