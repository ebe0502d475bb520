{# The dataset of the main risk window, which the watchlist and `evidence` use. #}
{% macro risk_dataset() -%}
    {{ return('ehr_%sd' | format(pvmart.whole_number_var('risk_window_days', 1))) }}
{%- endmacro %}


{# Each dataset of health records, with the first and last day of its window, or its kind. #}
{% macro ehr_windows() -%}
    {%- set listed = var('ehr_windows') -%}
    {%- set listed = [listed] if listed is string or listed is number else listed or [] -%}
    {%- set windows = {} -%}
    {%- for item in [pvmart.whole_number_var('risk_window_days', 1)] + listed -%}
        {%- set text = item | string | lower | trim | replace('ehr_', '') -%}
        {%- set days = modules.re.fullmatch('(?:(\\d{1,5})[-_])?(\\d{1,5}) ?(?:d|days)?', text) -%}
        {%- set first, last = (days[1] | int(1), days[2] | int) if days else (0, 0) -%}
        {%- if text | replace(' ', '_') in ('ever', 'on_treatment') -%}
            {%- set kind = text | replace(' ', '_') -%}
            {%- do windows.update({'ehr_' ~ kind: {'kind': kind}}) -%}
        {%- elif 1 <= first <= last -%}
            {%- set name = 'ehr_' ~ (first ~ '_' if first > 1 else '') ~ last ~ 'd' -%}
            {%- do windows.update({name: {'kind': 'days', 'first': first, 'last': last}}) -%}
        {%- else -%}
            {%- do exceptions.raise_compiler_error(
                'The var ehr_windows has ' ~ item ~ '. A window is a number of days such as 30, '
                ~ 'a range from day 1 on such as 61-180, ever, or on_treatment.'
            ) -%}
        {%- endif -%}
    {%- endfor -%}
    {{ return(windows) }}
{%- endmacro %}


{# The first and last day of each of those that is a run of days. The studies are run for each. #}
{% macro risk_spans() -%}
    {%- set windows = {} -%}
    {%- for dataset, window in pvmart.ehr_windows().items() if window.kind == 'days' -%}
        {%- do windows.update({dataset: (window.first, window.last)}) -%}
    {%- endfor -%}
    {{ return(windows) }}
{%- endmacro %}


{# The same as a query. #}
{% macro risk_windows() -%}
    {%- for dataset, (first, last) in pvmart.risk_spans().items() %}
        select {{ pvmart.quote_text(dataset) }} as dataset, {{ first }} as first_day, {{ last }} as last_day
        {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# The first and last day of each control window of IC delta, counted from the first prescription. #}
{% macro control_windows() -%}
    {{ return({
        'same_day': (0, 0),
        'month_before': (-30, -1),
        'year_before': (-360, -31),
        'years_before': (-1080, -361)
    }) }}
{%- endmacro %}
