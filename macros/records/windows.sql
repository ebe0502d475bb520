{#
    Reports with each event in their window, per dataset and value of `by`, a column of the windows.
    A report is a patient and a drug, so this is `count_together` with no join to find the drug.
      windows   a CTE with rows of `int_exposure_windows`
      outcomes  a CTE or relation of code_key and group_key, to count groups in place of events
#}
{% macro count_in_windows(windows, by, outcomes=none, name='n_reports') -%}
    {%- set outcome = 'outcomes.group_key' if outcomes else 'records.event_key' -%}
    {%- set records -%}
        {{ pvmart.observed_events() }} as records
        {%- if outcomes %}
        inner join {{ outcomes }} as outcomes on records.code_key = outcomes.code_key
        {%- endif %}
    {%- endset -%}
    {%- for dataset, window in pvmart.ehr_windows().items() %}
        {%- set dataset = pvmart.quote_text(dataset) %}
        select
            {{ dataset }} as dataset,
            {{ by }},
            outcome_key as event_key,
            count(*) as {{ name }}
        from (
            {%- if window.kind == 'ever' %}
            {#- This window holds an event if it holds its last record, so no row repeats. #}
            select windows.{{ by }}, latest.outcome_key
            from (
                select patient_key, {{ outcome }} as outcome_key, max(event_date) as last_date
                from {{ records }}
                where records.event_key is not null
                group by patient_key, {{ outcome }}
            ) as latest
            inner join {{ windows }} as windows
                on latest.patient_key = windows.patient_key
                and latest.last_date >= windows.start_date
            where windows.dataset = {{ dataset }}
            {%- else %}
            select distinct patient_key, drug_key, stratum_key, {{ outcome }} as outcome_key
            from (
                select distinct windows.patient_key, drug_key, stratum_key, event_key, code_key
                from {{ pvmart.observed_events() }} as records
                inner join {{ windows }} as windows
                    on records.patient_key = windows.patient_key
                    and records.event_date between windows.start_date and windows.end_date
                where windows.dataset = {{ dataset }} and records.event_key is not null
            ) as records
            {%- if outcomes %}
            inner join {{ outcomes }} as outcomes on records.code_key = outcomes.code_key
            {%- endif %}
            {%- endif %}
        ) as reports
        group by reports.{{ by }}, reports.outcome_key
        {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# The rows of `stratum_margins` for the drugs in `exposures`, and the events in `counts`. #}
{% macro ehr_margins(exposures, counts) -%}
    select
        datasets.dataset,
        'drug' as side,
        exposures.drug_key as item_key,
        exposures.stratum_key,
        exposures.n_reports
    from (
        select drug_key, stratum_key, count(*) as n_reports from {{ exposures }}
        group by drug_key, stratum_key
    ) as exposures
    cross join ({{ pvmart.ehr_datasets() }}) as datasets
    union all
    select dataset, 'event' as side, event_key as item_key, stratum_key, n_reports from {{ counts }}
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
