{# Where landed files are kept: beside the warehouse, unless a var says otherwise. #}
{% macro work_folder() -%}
    {{ return(var('work_folder', none) or target.get('path', 'pvmart') ~ '.work') }}
{%- endmacro %}


{# An input table: the model or table that `input_tables` names for it, or else the landed files. #}
{% macro input_table(name) -%}
    {%- do ref('landed_files') -%}
    {%- set supplied = var('input_tables').get(name) -%}
    {%- if not supplied -%}
        {{ pvmart.read_parquet_folder(pvmart.work_folder() ~ '/landed/' ~ name) }}
    {%- elif '.' in supplied -%}
        {{ supplied }}
    {%- else -%}
        {{ ref(supplied) }}
    {%- endif -%}
{%- endmacro %}


{# The demo runs only when pvmart is the root project and has no other input. #}
{% macro is_demo() -%}
    {%- set has_input = env_var('PVMART_DATA', '') or var('input_tables') -%}
    {{ return(project_name == 'pvmart' and not has_input) }}
{%- endmacro %}
