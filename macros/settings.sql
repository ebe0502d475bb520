{# Vars, checked. A name is always written whole, because `pvmart build` looks for it. #}

{% macro whole_number_var(name, lowest=0, highest=36500) -%}
    {%- set text = var(name) | string -%}
    {%- if not (text.isdigit() and lowest <= text | int <= highest) -%}
        {%- do exceptions.raise_compiler_error(
            'The var %s must be a whole number from %s to %s, not %s.'
            | format(name, lowest, highest, text)
        ) -%}
    {%- endif -%}
    {{ return(text | int) }}
{%- endmacro %}

{% macro number_var(name, lowest, highest) -%}
    {%- set value = var(name) | float(none) -%}
    {%- if value is none or not lowest <= value <= highest -%}
        {%- do exceptions.raise_compiler_error(
            'The var %s must be a number from %s to %s, not %s.'
            | format(name, lowest, highest, var(name))
        ) -%}
    {%- endif -%}
    {{ return('%.16e' | format(value)) }}
{%- endmacro %}

{# A var that holds a list, each item of which must be among `allowed`. #}
{% macro checked_list(name, allowed) -%}
    {%- set items = [var(name)] if var(name) is string else var(name) -%}
    {%- for item in items if item not in allowed -%}
        {%- do exceptions.raise_compiler_error(
            'The var ' ~ name ~ ' has ' ~ item ~ '. It may hold: ' ~ allowed | join(', ') ~ '.'
        ) -%}
    {%- endfor -%}
    {{ return(items) }}
{%- endmacro %}
