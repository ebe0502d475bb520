{# The dataset whose window the self-controlled score and the active comparator share. #}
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


{# The first and last day of each self-controlled window, counted from the first prescription. #}
{% macro self_controlled_windows() -%}
    {{ return({
        'risk': (1, pvmart.whole_number_var('risk_window_days', 1)),
        'same_day': (0, 0),
        'month_before': (-30, -1),
        'years_before': (-1080, -361)
    }) }}
{%- endmacro %}
